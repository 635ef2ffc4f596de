package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.layout.Layouts;
import io.tapeline.formats.internal.layout.Typed;
import io.tapeline.formats.internal.market.ActionsFile;
import io.tapeline.formats.internal.market.Filters;
import io.tapeline.formats.internal.market.Markets;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.pipelines.DailyCubes;
import io.tapeline.pipelines.Market;
import io.tapeline.pipelines.Vwap;
import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.pipelines.internal.job.RejectLimit;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.schemas.internal.MarketSchemas;
import io.tapeline.workflows.internal.flow.Parameters;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** The daily flow's parameters, typed. Each method throws a {@link BadOptionException} if its own is at fault. */
public record DailySettings(Parameters parameters) {
    static final String AT = "at";
    static final String DECIMALS = "decimals";

    /** With this many, ten years of one instrument still fit in a stored value. */
    private static final int MAX_CUTOFFS = 100;

    /** Checks those that name no file, so that a mistake is found before any work. */
    public void check() {
        Backfill.of(parameters);
        cutoffs();
        decimals();
        zone();
        rejects();
        thresholds();
        minuteDays();
        accepted();
        dropped();
        Target.keep(parameters);
    }

    Layout layout() {
        Layout read = parameters.require("layout", Layouts::load);
        try {
            TradeFilter filter = Filters.of(
                    parameters.find("market", Markets::load).orElse(read.market()),
                    parameters.find("hours").orElse(null),
                    parameters.find("trades").orElse(null));
            return read.under(zone().map(filter::inZone).orElse(filter));
        } catch (IllegalArgumentException refused) {
            throw new BadOptionException(String.valueOf(refused.getMessage()));
        }
    }

    Actions actions() {
        return parameters.find("actions", ActionsFile::load).orElse(Actions.NONE);
    }

    /** The oldest that can hold the store, so that the release's readers and definitions serve for as long as they can. */
    int schemaVersion() {
        Layout layout = layout();
        boolean plain = layout.filter().isPlain()
                && !layout.hasConditions()
                && actions().all().isEmpty()
                && !cutoffs().close();
        return plain ? 1 : MarketSchemas.NEWEST;
    }

    private Optional<ZoneId> zone() {
        return parameters.find("zone", Typed::zone);
    }

    DailyCubes cubes(Layout layout) {
        Vwap vwap = Vwap.at(cutoffs()).withMarket(new Market(layout.filter(), Actions.NONE));
        return DailyCubes.of(decimals().map(vwap::withDecimals).orElse(vwap)).inSchemaVersion(schemaVersion());
    }

    private Cutoffs.At cutoffs() {
        var times = parameters.list(AT, word -> word);
        if (times.isEmpty() || times.size() > MAX_CUTOFFS) {
            throw new BadOptionException("--at takes from 1 to " + MAX_CUTOFFS + " times, not " + times.size());
        }
        return parameters.require(AT, text -> Cutoffs.At.parse(times, Typed::timeOfDay));
    }

    private Optional<Integer> decimals() {
        return parameters.find(DECIMALS, Parameters.atLeast(0).andThen(Rounding::checkDecimals));
    }

    /** The settings that shape a day's numbers, by the names of their flags. */
    SortedMap<String, String> described(Layout layout) {
        SortedMap<String, String> settings = new TreeMap<>();
        settings.put("layout", layout.name());
        settings.put("layout-sha256", DigestUtils.sha256Hex(parameters.require("layout", Layouts::text)));
        settings.put("zone", layout.zone().getId());
        settings.put(AT, String.join(",", cutoffs().words()));
        settings.putAll(Filters.words(layout.filter()));
        if (layout.market().hasHours()) {
            settings.put("market", layout.market().toString());
        }
        decimals().ifPresent(places -> settings.put(DECIMALS, places.toString()));
        return settings;
    }

    /** Changes when a day's numbers might. Moving a layout file does not change it. */
    String digest(Layout layout) {
        SortedMap<String, String> settings = described(layout);
        settings.remove("layout");
        return DigestUtils.sha256Hex(settings.toString()).substring(0, 20);
    }

    Rejects rejects() {
        return Rejects.of(
                parameters.require("max-rejects", RejectLimit::parse),
                parameters.location("rejects").orElse(null));
    }

    DayChecks.Thresholds thresholds() {
        BigDecimal percent = parameters.require("min-share", text -> {
            if (!text.matches("0|(100|\\d\\d?(\\.\\d{1,6})?) ?%")) {
                throw new IllegalArgumentException("'" + text + "' is not a percentage up to 100%, such as 50%");
            }
            return new BigDecimal(text.replaceAll("[ %]", ""));
        });
        return new DayChecks.Thresholds(
                percent, parameters.require("compare-days", Parameters.atLeast(DayChecks.FEWEST_TO_COMPARE)));
    }

    int minuteDays() {
        return parameters.require(
                "minute-days",
                text -> text.equalsIgnoreCase("all")
                        ? Integer.MAX_VALUE
                        : Parameters.atLeast(0).apply(text));
    }

    List<LocalDate> accepted() {
        return parameters.list("accept", Typed::date);
    }

    List<LocalDate> dropped() {
        return parameters.list("drop", Typed::date);
    }
}
