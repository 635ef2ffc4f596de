package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The check of the release's classes can fail, and does so only for changes that break a user. */
public class JavaSurfaceTest {
    public abstract static class Released implements Cloneable {
        public void close() throws IOException {}

        public List<String> names() {
            return List.of();
        }

        protected void reset() {}
    }

    public abstract static class Base<T> implements Cloneable {
        public List<T> names() {
            return List.of();
        }
    }

    public static class Grown extends Base<String> {
        public void close() throws IOException {}

        public void reset() {}

        public void added() {}
    }

    public abstract static class Broken {
        public void close() {}

        public List<Object> names() {
            return List.of();
        }

        protected final void reset() {}

        public abstract void added();
    }

    private final List<String> promised = new JavaSurface(Released.class).promised();

    @Test
    void membersMayBeInheritedOpenedAndAdded() {
        assertThat(new JavaSurface(Grown.class).breaches(promised)).isEmpty();
    }

    @Test
    void eachBreakingChangeIsNamed() {
        assertThat(new JavaSurface(Broken.class).breaches(promised))
                .containsExactly(
                        "lost: is Cloneable",
                        "lost: void close() throws java.io.IOException",
                        "lost: java.util.List<String> names()",
                        "lost: protected void reset()",
                        "demanded: abstract void added()");
    }
}
