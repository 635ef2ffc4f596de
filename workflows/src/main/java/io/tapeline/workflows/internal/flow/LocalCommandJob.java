package io.tapeline.workflows.internal.flow;

import azkaban.jobExecutor.ProcessJob;
import azkaban.utils.Props;
import java.io.File;
import org.apache.log4j.Logger;

/** Azkaban's {@code command} job, as {@link LocalRunner} runs it. Azkaban makes it by reflection. */
public final class LocalCommandJob extends ProcessJob {
    public LocalCommandJob(String id, Props system, Props job, Logger log) {
        super(id, system, job, log);
    }

    /** It travels escaped, since Azkaban would expand a dollar sign in it. */
    @Override
    public String getWorkingDirectory() {
        return Parameters.unescape(super.getWorkingDirectory());
    }

    /** The user's own folder, where a relative path in a Beam option or a variable means what the user meant. */
    @Override
    public String getCwd() {
        return System.getProperty("user.dir");
    }

    /** Our steps pass nothing on this way, and the stock method would need two abandoned libraries. */
    @Override
    public Props loadOutputFileProps(File outputProperties) {
        return new Props();
    }
}
