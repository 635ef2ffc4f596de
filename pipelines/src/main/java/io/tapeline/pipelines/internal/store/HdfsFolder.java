package io.tapeline.pipelines.internal.store;

import io.tapeline.store.StoreException;
import io.tapeline.store.internal.Folder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder in HDFS, through Hadoop's own API, since Beam's can neither list, nor rename or delete a folder. */
record HdfsFolder(FileSystem files, Path path) implements Folder {
    static Folder open(String url) throws IOException {
        Configuration configuration = new Configuration();
        String settings = System.getenv("HADOOP_CONF_DIR");
        if (settings != null && !settings.isEmpty()) {
            configuration.addResource(new Path(settings, "core-site.xml"));
            configuration.addResource(new Path(settings, "hdfs-site.xml"));
        }
        return open(url, configuration);
    }

    static Folder open(String url, PipelineOptions options) throws IOException {
        List<Configuration> given = options.as(HadoopFileSystemOptions.class).getHdfsConfiguration();
        return given == null || given.isEmpty() ? open(url) : open(url, given.get(0));
    }

    private static Folder open(String url, Configuration configuration) throws IOException {
        try {
            Path path = new Path(url);
            FileSystem files = path.getFileSystem(configuration);
            return new HdfsFolder(files, files.makeQualified(path));
        } catch (IllegalArgumentException e) {
            throw StoreException.invalid("cannot open " + url + ": " + e.getMessage());
        }
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public Folder child(String name) {
        return new HdfsFolder(files, new Path(path, name));
    }

    @Override
    public List<String> list() throws IOException {
        try {
            return Stream.of(files.listStatus(path))
                    .map(file -> file.getPath().getName())
                    .sorted()
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public InputStream read(String name) throws IOException {
        try {
            return files.open(new Path(path, name));
        } catch (FileNotFoundException e) {
            throw StoreException.failed(path + "/" + name + " is missing");
        }
    }

    @Override
    public OutputStream write(String name) throws IOException {
        return files.create(new Path(path, name), true);
    }

    @Override
    public void delete(String name) throws IOException {
        files.delete(new Path(path, name), true);
    }

    @Override
    public void move(String name, Folder target) throws IOException {
        if (!files.rename(new Path(path, name), new Path(target.location(), name))) {
            throw StoreException.failed("HDFS would not move " + path + "/" + name + " to " + target.location());
        }
    }
}
