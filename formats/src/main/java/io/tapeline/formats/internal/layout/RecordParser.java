package io.tapeline.formats.internal.layout;

import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Storage;
import io.tapeline.schemas.RejectReason;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects one at a time, as a topic has them, by a layout. Their instrument comes from elsewhere. */
public final class RecordParser {
    private static final int MOST_SHAPES = 256;
    private static final InputFile NO_FILE = new InputFile("record", 0, 0);

    private final Layout layout;
    private final Map<List<String>, Optional<Shape>> shapes = new HashMap<>();

    /**
     * What the layout makes of an object.
     *
     * @param unread the fields that the layout has no use for, by name
     */
    public record Parsed(ParsedLine line, Map<String, String> unread) {}

    /** The parsers of the objects that have one list of fields. A typed time is ISO 8601 whatever the layout says. */
    private record Shape(RowParser stated, RowParser iso, Set<Integer> used) {}

    public RecordParser(Layout layout) {
        this.layout = layout;
    }

    /** Null if the object lacks the layout's time, or has neither its price nor its flag of a correction. */
    public @Nullable Parsed parse(String json) throws Rejection {
        List<JsonLine.Member> members = JsonLine.members(json);
        members.removeIf(member -> member.kind() == JsonLine.Kind.OBJECT);
        List<String> names = members.stream().map(JsonLine.Member::name).toList();
        if (!shapes.containsKey(names)) {
            if (shapes.size() == MOST_SHAPES) {
                shapes.clear();
            }
            shapes.put(names, shapeOf(names));
        }
        Shape shape = requireNonNull(shapes.get(names)).orElse(null);
        if (shape == null) {
            return null;
        }
        ParsedLine line = shape.stated.parse(json);
        if (line instanceof ParsedLine.Rejected rejected
                && rejected.reason() == RejectReason.BAD_TIME
                && shape.iso.parse(json) instanceof ParsedLine.Entry entry) {
            line = entry;
        }
        Map<String, String> unread = new HashMap<>();
        for (int index = 0; index < members.size(); index++) {
            if (!shape.used.contains(index) && !members.get(index).text().isEmpty()) {
                unread.put(names.get(index), Cells.tidy(members.get(index).text()));
            }
        }
        return new Parsed(line, unread);
    }

    private Optional<Shape> shapeOf(List<String> present) throws Rejection {
        if (NamedColumns.goesByNumber(layout) || !fits(NamedColumns.keys(present))) {
            return Optional.empty();
        }
        // As in a file of JSON lines, a field that is missing is empty.
        List<String> names = new ArrayList<>(present);
        for (Column column = firstMissing(names); column != null; column = firstMissing(names)) {
            if (names.contains(column.names().get(0))) {
                break;
            }
            names.add(column.names().get(0));
        }
        Columns found;
        try {
            found = NamedColumns.find(layout, names);
        } catch (ShapeFinder.Misfit misfit) {
            throw new Rejection(RejectReason.MALFORMED, "it does not fit the layout: " + misfit.getMessage());
        }
        Map<Field, Integer> indexes = new EnumMap<>(found.indexes());
        indexes.remove(Field.INSTRUMENT);
        Columns columns = new Columns(indexes, found.rules(), List.of(), NO_FILE.name());
        FileShape shape = NamedColumns.shape(names, columns, new FileShape.Preamble(0, 0, 0), false);
        Function<Layout, RowParser> parser = chosen ->
                new RowParser(new FilePlan(Storage.LOCAL, NO_FILE, chosen, shape, InputFormat.JSON_LINES, List.of()));
        return Optional.of(new Shape(
                parser.apply(layout),
                parser.apply(layout.withTimes(layout.times().withIso(true, true))),
                columns.used()));
    }

    private boolean fits(List<String> keys) {
        Columns columns = Columns.find(layout, keys);
        boolean mayCorrect = layout.content().rules().stream()
                .anyMatch(rule -> rule.action().corrects() && rule.column().indexIn(keys) != Column.ABSENT);
        return columns.has(Field.TIME) && (columns.has(columns.priceField()) || mayCorrect);
    }

    private @Nullable Column firstMissing(List<String> names) {
        return Columns.missing(layout, NamedColumns.keys(names)).values().stream()
                .findFirst()
                .orElse(null);
    }
}
