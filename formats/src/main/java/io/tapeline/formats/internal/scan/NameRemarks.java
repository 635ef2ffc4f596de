package io.tapeline.formats.internal.scan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Column;
import io.tapeline.indicators.internal.Action;
import io.tapeline.indicators.internal.Actions;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Some feeds give a name's case a meaning, and some people type it as it comes. So near misses are only reported. */
public final class NameRemarks {
    private NameRemarks() {}

    /** The instruments that had trades may be named as they traded, or as they are called now. */
    public static List<String> about(Set<String> instruments, Actions actions) {
        return Stream.concat(
                        remark("names that differ only in case are kept apart: ", alike(instruments)),
                        remark(
                                "warning: an action applies only to the name as it is spelt, so ",
                                nearMisses(instruments, actions)))
                .toList();
    }

    private static Stream<String> remark(String opening, List<String> cases) {
        return cases.isEmpty() ? Stream.empty() : Stream.of(opening + Phrases.few(cases));
    }

    private static List<String> alike(Set<String> instruments) {
        return instruments.stream()
                .sorted()
                .collect(groupingBy(
                        name -> name.toUpperCase(Locale.ROOT), TreeMap::new, mapping(Cells::shown, toList())))
                .values()
                .stream()
                .filter(names -> names.size() > 1)
                .map(names -> String.join("/", names))
                .toList();
    }

    /** A file of actions may cover a whole market, so a name that is like none of the trades' is no news. */
    private static List<String> nearMisses(Set<String> instruments, Actions actions) {
        if (actions.all().isEmpty()) {
            return List.of();
        }
        Map<String, List<String>> traded = instruments.stream()
                .flatMap(name -> actions.namesOf(name).stream())
                .collect(groupingBy(NameRemarks::lettersAndDigits));
        return actions.all().stream()
                .map(Action::instrument)
                .filter(name -> !instruments.contains(name))
                .flatMap(name -> traded.getOrDefault(lettersAndDigits(name), List.of()).stream()
                        .filter(other -> !other.equals(name))
                        .map(other -> "'" + Cells.shown(name) + "' is not '" + Cells.shown(other) + "'"))
                .distinct()
                .sorted()
                .toList();
    }

    private static String lettersAndDigits(String name) {
        return Column.simplify(Normalizer.normalize(name, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
    }
}
