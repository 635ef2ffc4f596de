package io.tapeline.formats.internal.layout;

import io.tapeline.formats.internal.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A header and the rows that belong to it. pandas writes yfinance's downloads with three:
 *
 * <pre>
 * Price,Close,High,Low,Open,Volume
 * Ticker,AAPL,AAPL,AAPL,AAPL,AAPL
 * Date,,,,,
 * </pre>
 *
 * @param tickers the row that names each column's instrument, or none
 * @param first the index of its first row
 * @param end the index of the row after its last
 */
record HeaderRows(List<String> names, List<String> tickers, int first, int end) {
    private static final Set<String> TICKER_LABELS = Set.of("ticker", "symbols", "");
    private static final Set<String> INDEX_NAMES = Set.of("date", "datetime");

    static HeaderRows around(List<List<String>> rows, int at) {
        List<String> names = new ArrayList<>(filled(rows, at));
        boolean below = namesTickers(filled(rows, at + 1), names);
        boolean above = !below
                && namesTickers(filled(rows, at - 1), names)
                && !rows.get(at - 1).get(0).isEmpty();
        if (!below && !above) {
            return new HeaderRows(names, List.of(), at, at + 1);
        }
        int end = below ? at + 2 : at + 1;
        List<String> index = filled(rows, end);
        if (index.size() == 1 && INDEX_NAMES.contains(Column.simplify(index.get(0)))) {
            names.set(0, index.get(0));
            end++;
        }
        return new HeaderRows(names, filled(rows, below ? at + 1 : at - 1), below ? at : at - 1, end);
    }

    /** Under a label, a ticker may be a number. With none, a row of numbers is a record that lacks its date. */
    private static boolean namesTickers(List<String> row, List<String> names) {
        if (row.size() != names.size() || row.size() < 2 || row.equals(names)) {
            return false;
        }
        List<String> tickers = row.subList(1, row.size());
        return TICKER_LABELS.contains(Column.simplify(row.get(0)))
                && !tickers.contains("")
                && (ShapeFinder.isWordsOnly(tickers) || !row.get(0).isEmpty())
                && names.stream().map(Column::simplify).anyMatch(name -> name.endsWith(Field.CLOSE.key()));
    }

    private static List<String> filled(List<List<String>> rows, int at) {
        return at < 0 || at >= rows.size() ? List.of() : rows.get(at).subList(0, Cells.filledWidth(rows.get(at)));
    }

    void requireOneInstrument() throws ShapeFinder.Misfit {
        List<String> instruments =
                tickers.stream().skip(1).distinct().map(Cells::shown).toList();
        if (instruments.size() > 1) {
            throw new ShapeFinder.Misfit("it has several instruments side by side (" + Phrases.few(instruments)
                    + "); save each in a file of its own, or a row for each with pandas' stack()");
        }
    }

    Optional<String> instrumentAbove(int column) {
        return column > 0 && column < tickers.size() ? Optional.of(tickers.get(column)) : Optional.empty();
    }
}
