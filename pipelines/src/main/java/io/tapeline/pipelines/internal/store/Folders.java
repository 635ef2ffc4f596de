package io.tapeline.pipelines.internal.store;

import io.tapeline.store.StoreException;
import io.tapeline.store.internal.Folder;
import io.tapeline.store.internal.LocalFolder;
import io.tapeline.store.internal.StoreErrors;
import java.io.IOException;
import org.apache.beam.sdk.options.PipelineOptions;

/** Opens a build's folder on local disk or in HDFS. A local one loads neither Hadoop nor Beam. */
public final class Folders {
    private Folders() {}

    /** HDFS is configured by {@code HADOOP_CONF_DIR}. */
    public static Folder open(String location) throws IOException {
        return isHdfs(location) ? HdfsFolder.open(location) : LocalFolder.open(location);
    }

    /** HDFS is configured as it is for the rest of the job. */
    static Folder open(String location, PipelineOptions options) throws IOException {
        return isHdfs(location) ? HdfsFolder.open(location, options) : LocalFolder.open(location);
    }

    private static boolean isHdfs(String location) throws StoreException {
        boolean hdfs = location.startsWith("hdfs://");
        if (location.isEmpty() || !(hdfs || LocalFolder.isLocal(location))) {
            throw StoreErrors.invalid("cannot open '" + location + "'; give a local folder or an hdfs:// URL");
        }
        return hdfs;
    }
}
