package io.tapeline.server.internal.cube;

import io.tapeline.server.internal.Problem;
import io.tapeline.store.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rows of cells. A cell is a number, text, null, or a list or map of those. */
public record Table(List<String> columns, List<List<@Nullable Object>> rows) {
    /** Keeps the named columns, in the order given. With no names it keeps them all. */
    public Table project(List<String> fields) throws Problem {
        if (fields.isEmpty()) {
            return this;
        }
        List<String> kept = fields.stream()
                .map(field -> field.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        for (String field : kept) {
            if (!columns.contains(field)) {
                throw Problem.badParameter(
                        "fields", "names " + Json.quote(field) + ", but the columns are " + String.join(",", columns));
            }
        }
        int[] places = kept.stream().mapToInt(columns::indexOf).toArray();
        List<List<@Nullable Object>> projected = new ArrayList<>(rows.size());
        for (List<@Nullable Object> row : rows) {
            List<@Nullable Object> cells = new ArrayList<>(places.length);
            for (int place : places) {
                cells.add(row.get(place));
            }
            projected.add(cells);
        }
        return new Table(kept, projected);
    }
}
