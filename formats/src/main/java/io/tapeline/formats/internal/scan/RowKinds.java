package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.ColumnRules;
import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.RowKind;
import io.tapeline.formats.internal.table.Batch;
import io.tapeline.formats.internal.table.Values;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** What a layout's rules make of each row of a batch, found a column at a time. */
final class RowKinds {
    private final Map<Integer, ValueCache<RowKind>> byColumn = new TreeMap<>();
    private final RowKind[] kinds = new RowKind[Batch.CAPACITY];

    RowKinds(FilePlan plan) {
        for (ColumnRules rules : plan.shape().columns().rules()) {
            byColumn.put(rules.index(), new ValueCache<>(plan, rules::kindOf));
        }
    }

    void read(Batch batch) {
        Arrays.fill(kinds, RowKind.TRADE);
        byColumn.forEach((index, cache) -> {
            Values values = batch.column(index);
            for (int row = 0; row < batch.size(); row++) {
                RowKind said = cache.get(values, row);
                if (said != null && said.compareTo(kinds[row]) > 0) {
                    kinds[row] = said;
                }
            }
        });
    }

    RowKind of(int row) {
        return kinds[row];
    }
}
