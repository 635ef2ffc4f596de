package io.tapeline.cli;

import java.util.ServiceLoader;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.rpc.RpcSystemLoader;

/**
 * Gives embedded Flink its RPC system from the class path, where the distribution has it. Flink's own loader, which
 * takes over if it is not there, unpacks 21 MB at every start, and its classes are of no use to the class archive.
 */
public final class ClassPathRpcLoader implements RpcSystemLoader {
    @Override
    public int getLoadPriority() {
        return -1;
    }

    @Override
    public RpcSystem loadRpcSystem(Configuration ignored) {
        return ServiceLoader.load(RpcSystem.class, RpcSystem.class.getClassLoader())
                .findFirst()
                .orElseThrow();
    }
}
