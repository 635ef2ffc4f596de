package io.tapeline.formats.internal.layout;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    record Content(
            Map<Field, Column> columns,
            Naming naming,
            Set<Field> optional,
            List<Rule> rules,
            boolean rejectsOthers,
            boolean countsIdsOnce)
            implements Serializable {
        /** The columns that together name the instrument, or none. */
        List<Column> joined() {
            return naming instanceof Naming.Joined parts ? parts.columns() : List.of();
        }

        /** Every column that the layout points at. */
        List<Column> allColumns() {
            return Stream.of(
                            columns.values().stream(),
                            joined().stream(),
                            rules.stream().map(Rule::column))
                    .flatMap(Function.identity())
                    .toList();
        }
    }

    private final String name;
    private final Dialect dialect;
    private final Content content;
    private final TimeStyle times;
    private final NumberStyle numbers;
    private final BarStyle bars;

    Layout(String name, Dialect dialect, Content content, TimeStyle times, NumberStyle numbers, BarStyle bars) {
        this.name = name;
        this.dialect = dialect;
        this.content = content;
        this.times = times;
        this.numbers = numbers;
        this.bars = bars;
    }

    /** The same layout at another exchange, or this one if no zone is given. */
    public Layout inZone(@Nullable ZoneId zone) {
        return zone == null ? this : withTimes(times.inZone(zone));
    }

    Layout withTimes(TimeStyle other) {
        return new Layout(name, dialect, content, other, numbers, bars);
    }

    Layout withBarSize(Duration size) {
        return new Layout(name, dialect, content, times, numbers, bars.ofSize(size));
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

    /** The size of the files' bars, if the layout states it or {@link BarSizes} has found it. */
    public Optional<Duration> barSize() {
        return Optional.ofNullable(bars.size());
    }

    public boolean labelsBarsByEnd() {
        return bars.labelledByEnd();
    }

    /** False if a trade's time or instrument is made of several cells, or its id is needed: the general parser reads it. */
    public boolean allowsFastTicks() {
        return !content.columns.containsKey(Field.MILLIS)
                && !(content.naming instanceof Naming.Joined)
                && !content.countsIdsOnce;
    }

    /** Whether it says how to name the instrument in another way than by one column. */
    public boolean namesInstrument() {
        return !(content.naming instanceof Naming.Usual);
    }

    /** Whether one id twice in a file is one trade. */
    public boolean countsIdsOnce() {
        return content.countsIdsOnce;
    }

    public boolean hasCorrections() {
        return content.rules.stream().anyMatch(rule -> rule.action().corrects());
    }

    BarStyle bars() {
        return bars;
    }

    Dialect dialect() {
        return dialect;
    }

    Content content() {
        return content;
    }
}
