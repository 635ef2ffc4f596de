package io.tapeline.transforms.internal.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.fills.FillFiles;
import io.tapeline.formats.internal.fills.Fills;
import io.tapeline.formats.internal.layout.FillsLayout;
import io.tapeline.formats.internal.layout.Layouts;
import io.tapeline.formats.internal.market.ActionsFile;
import io.tapeline.formats.internal.market.Filters;
import io.tapeline.formats.internal.market.Markets;
import io.tapeline.formats.internal.output.CostRecords;
import io.tapeline.formats.internal.output.FlatRecords;
import io.tapeline.formats.internal.output.Format;
import io.tapeline.formats.internal.output.RecordWriter;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.SerialScan;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.indicators.internal.BarSize;
import io.tapeline.indicators.internal.Profile;
import io.tapeline.indicators.internal.ProfileDays;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.indicators.internal.orders.Execution;
import io.tapeline.indicators.internal.orders.Group;
import io.tapeline.indicators.internal.orders.Grouping;
import io.tapeline.indicators.internal.orders.Measured;
import io.tapeline.indicators.internal.orders.Orders;
import io.tapeline.pipelines.Sums;
import io.tapeline.testing.TestDesk;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
import io.tapeline.transforms.internal.calc.ProfileSteps;
import io.tapeline.transforms.internal.calc.SliceMerge;
import io.tapeline.transforms.internal.read.Sinks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.avro.specific.SpecificRecord;

/** Slippage and the profile with no runner, so that hundreds of cases take seconds. */
record Serially(Scan scan, Actions actions) {
    static Serially of(String trades, String layout, TradeFilter filter, Actions actions) {
        return new Serially(
                Scan.of(
                                Locations.STORAGE,
                                InputFiles.match(List.of(trades)),
                                Layouts.load(layout).under(filter))
                        .withSplitBytes(3_000),
                actions);
    }

    static Serially of(TestDesk desk) {
        return of(
                desk.path("trades"),
                desk.path("layout.yaml"),
                Filters.of(Markets.load(desk.path("market.yaml")), desk.hours(), desk.trades()),
                ActionsFile.load(desk.path("actions.csv")));
    }

    CostRecords records() {
        return new CostRecords(scan.layout().market(), actions, Rounding.DEFAULT);
    }

    Fills fills(String path, Optional<String> column) {
        return new FillFiles(
                        Locations.STORAGE,
                        InputFiles.match(List.of(path)),
                        FillsLayout.load(null, column),
                        scan.layout().filter(),
                        actions)
                .read((instrument, date) -> true, 0);
    }

    List<Measured> measure(Fills fills, boolean charted) throws IOException {
        TradeFilter filter = scan.layout().filter();
        List<Sums> sums = sums(
                fills.narrow(scan, actions), new SlippageSteps(fills.orders(), filter, records(), charted).sinks());
        Orders orders = new Orders(fills.orders());
        List<Measured> measured = new ArrayList<>();
        for (String key : orders.keys()) {
            try (var instrument = new InstrumentOrders(orders.of(key), filter)) {
                for (Sums some : sums) {
                    String name = actions.newestName(some.instrument(), some.date());
                    if (name.equalsIgnoreCase(key)) {
                        instrument.add(name, some.slicesFor(List.of()));
                    }
                }
                instrument.measure(charted, measured::add);
            }
        }
        return measured;
    }

    List<Execution> executions(String fills, Optional<String> column, boolean charted) throws IOException {
        return measure(fills(fills, column), charted).stream()
                .flatMap(measured -> measured.executions().stream())
                .toList();
    }

    String slippage(String fills) throws IOException {
        return csv(
                records().orders(),
                executions(fills, Optional.empty(), false).stream()
                        .map(records()::of)
                        .toList());
    }

    String groups(String fills, String column) throws IOException {
        Grouping by = new Grouping(column);
        return csv(
                records().groups(by),
                Group.of(executions(fills, by.column(), true), by::partsOf).stream()
                        .map(records()::of)
                        .toList());
    }

    /** The files hold one instrument. */
    List<ProfileDays.Share> profile(String bar, int days) throws IOException {
        Profile profile = new Profile(BarSize.parse(bar), days, scan.layout().filter(), Rounding.DEFAULT);
        ProfileDays newest = new ProfileDays(profile);
        try (SliceMerge merge = new SliceMerge("X")) {
            for (Sums some : sums(scan, new ProfileSteps(profile, actions).sinks())) {
                merge.add(some.slicesFor(List.of()));
            }
            merge.forEach(false, newest::add);
        }
        return newest.shares();
    }

    private static List<Sums> sums(Scan scan, Sinks<Sums> sinks) {
        List<Sums> sums = new ArrayList<>();
        SerialScan.run(scan, sinks.opener().open(sums::add), rejected -> {});
        Collections.shuffle(sums, new Random(1));
        return sums;
    }

    private static <A extends SpecificRecord> String csv(FlatRecords<A> form, List<A> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RecordWriter<A> writer = form.open(Format.CSV, out);
        rows.forEach(writer::accept);
        writer.flush();
        return out.toString(UTF_8);
    }
}
