package io.tapeline.formats.internal.layout;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to read a kind of file: the contents of a layout file. Made by {@link Layouts}. */
public final class Layout implements Serializable {
    private static final long serialVersionUID = 1;

    /** Whether files have a line that names their columns. */
    enum Header {
        AUTO,
        TRUE,
        FALSE
    }

    /**
     * How a file's text is cut into cells.
     *
     * @param separator null to take the one that the file's first lines use
     * @param width the number of columns of a file with no header, or 0 to take it from the file's first lines
     */
    record Dialect(String encoding, @Nullable Character separator, Header header, int width) implements Serializable {}

    /** Which columns matter, and which rows. */
    record Content(Map<Field, Column> columns, Set<Field> optional, List<Rule> rules, boolean rejectsOthers)
            implements Serializable {
        /** Every column that the layout points at. */
        List<Column> allColumns() {
            return Stream.concat(columns.values().stream(), rules.stream().map(Rule::column))
                    .toList();
        }
    }

    private final String name;
    private final Dialect dialect;
    private final Content content;
    private final TimeStyle times;
    private final NumberStyle numbers;
    private final @Nullable Duration barSize;

    Layout(
            String name,
            Dialect dialect,
            Content content,
            TimeStyle times,
            NumberStyle numbers,
            @Nullable Duration bar) {
        this.name = name;
        this.dialect = dialect;
        this.content = content;
        this.times = times;
        this.numbers = numbers;
        this.barSize = bar;
    }

    /** The same layout at another exchange, or this one if no zone is given. */
    public Layout inZone(@Nullable ZoneId zone) {
        return zone == null ? this : withTimes(times.inZone(zone));
    }

    Layout withTimes(TimeStyle other) {
        return new Layout(name, dialect, content, other, numbers, barSize);
    }

    public String name() {
        return name;
    }

    public ZoneId zone() {
        return times.zone();
    }

    public Charset encoding() {
        return Charset.forName(dialect.encoding);
    }

    public TimeStyle times() {
        return times;
    }

    public NumberStyle numbers() {
        return numbers;
    }

    public boolean holdsBars() {
        return content.columns.containsKey(Field.CLOSE);
    }

    /** The size of the files' bars, if the layout states it. */
    public Optional<Duration> barSize() {
        return Optional.ofNullable(barSize);
    }

    public boolean hasCorrections() {
        return content.rules.stream().anyMatch(rule -> rule.action().corrects());
    }

    Dialect dialect() {
        return dialect;
    }

    Content content() {
        return content;
    }
}
