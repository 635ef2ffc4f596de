package io.tapeline.formats.internal.layout;

import java.io.Serializable;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** All the rules about one column of one file. */
public final class ColumnRules implements Serializable {
    private static final long serialVersionUID = 1;

    private final int index;
    private final List<Rule> rules;
    private final boolean rejectsOthers;

    ColumnRules(int index, List<Rule> rules, boolean rejectsOthers) {
        this.index = index;
        this.rules = List.copyOf(rules);
        this.rejectsOthers = rejectsOthers;
    }

    public int index() {
        return index;
    }

    public RowKind kindOf(String cell) {
        if (Cells.isMisread(cell)) {
            return RowKind.UNKNOWN;
        }
        if (matches(Rule.Action.CANCEL, cell)) {
            return RowKind.CANCELLATION;
        }
        if (matches(Rule.Action.AMEND, cell)) {
            return RowKind.AMENDMENT;
        }
        if (matches(Rule.Action.DROP, cell)) {
            return RowKind.SKIPPED;
        }
        if (matches(Rule.Action.KEEP, cell) || rules.stream().noneMatch(rule -> rule.action() == Rule.Action.KEEP)) {
            return RowKind.TRADE;
        }
        return rejectsOthers ? RowKind.UNKNOWN : RowKind.SKIPPED;
    }

    private boolean matches(Rule.Action action, String cell) {
        for (Rule rule : rules) {
            if (rule.action() == action && rule.matches(cell)) {
                return true;
            }
        }
        return false;
    }

    SortedSet<String> knownValues() {
        return rules.stream().flatMap(rule -> rule.values().stream()).collect(Collectors.toCollection(TreeSet::new));
    }
}
