package dev.rune.inputs.incremental;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The project's own compiler, with all its options. The output folder is on its class path. */
public interface Javac {
    Result compile(Set<Path> sources) throws Exception;

    /** How one run of the compiler ended. */
    final class Result {
        public final boolean isSuccess;
        public final List<Remark> remarks;

        public Result(boolean isSuccess, List<Remark> remarks) {
            this.isSuccess = isSuccess;
            this.remarks = remarks;
        }
    }
}
