package io.tapeline.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.security.Security;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A real one-node HDFS on free loopback ports, with blocks small enough for a test file to span several. */
public final class Hdfs implements AutoCloseable {
    public static final int BLOCK_BYTES = 1 << 20;

    private final MiniDFSCluster cluster;

    public Hdfs(Path folder) throws IOException {
        Configuration configuration = new Configuration();
        configuration.setInt("dfs.blocksize", BLOCK_BYTES);
        cluster = new MiniDFSCluster.Builder(configuration, folder.toFile()).build();
        // Hadoop registers its own PLAIN server for the whole JVM, which would refuse the logins to a Kafka there.
        Security.removeProvider("SaslPlainServer");
    }

    /** The {@code hdfs://} URL of an absolute path. */
    public String url(String path) {
        return "hdfs://127.0.0.1:" + cluster.getNameNodePort() + path;
    }

    public FileSystem files() throws IOException {
        return cluster.getFileSystem();
    }

    @Override
    public void close() {
        cluster.close();
    }
}
