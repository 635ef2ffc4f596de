package io.tapeline.cli;

import static io.tapeline.cli.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page in a real browser, on what generate and the daily flow make. It leaves screenshots in cli/target. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChartPageTest {
    private static final String LAST_DAY = "2011-02-25";
    private static final String STUDIES = "&cross=sma:20,sma:200&indicator=rsi:14";
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.US);

    @TempDir
    static Path temp;

    private static DailyFlow daily;
    private static ServedHome home;
    private static Browser browser;
    private static String whileEmpty;
    private static String isin;

    @BeforeAll
    static void publishWhileThePageIsOpen() throws Exception {
        Browser.assumeInstalled();
        daily = DailyFlow.of(temp.resolve("days"), temp.resolve("home"));
        home = ServedHome.of(temp.resolve("home"));
        browser = Browser.lightDesktop();
        browser.open(home.url);
        whileEmpty = browser.text("main");
        browser.screenshot("empty");
        Outcome.of("generate --days 301 --instruments 4 --size 60KB --trade-share 1 --output", temp.resolve("days"))
                .out();
        Files.move(temp.resolve("days/20110228.txt"), temp.resolve("later.txt"));
        // The direct runner is many times slower on this many files.
        daily.with("runner", "flink").publish();
        isin = home.json("/api/instruments").at("/instruments/2/instrument").asText();
    }

    @AfterAll
    static void stop() {
        if (home != null) {
            home.close();
        }
        if (browser != null) {
            browser.close();
        }
    }

    private static String page(String view) {
        return home.url + "/?instrument=" + isin + view;
    }

    private static JsonNode bars(String query) throws Exception {
        return home.json("/api/instruments/" + isin + "/bars?" + query).get("bars");
    }

    @Test
    @Order(1)
    void anEmptyStoreSaysWhatToRunAndFillsByItself() {
        assertThat(whileEmpty).contains("Nothing is published yet", "tapeline daily --input");
        eventually(() -> assertThat(browser.text("#period")).contains("25 Feb 2011"));
    }

    @Test
    @Order(2)
    void findsAnInstrumentAndDrillsIntoADayByKeyboard() throws Exception {
        browser.open(home.url);
        browser.press("/", isin.substring(4).toLowerCase(Locale.ROOT));
        eventually(() -> assertThat(browser.texts("#matches li"))
                .singleElement()
                .asString()
                .startsWith(isin));
        browser.press(Keys.ENTER);
        eventually(() -> assertThat(browser.text("#name")).isEqualTo(isin));

        JsonNode year = bars("from=2010-02-26" + STUDIES);
        assertDrawn(year);
        browser.screenshot("wide-light");
        browser.press(Keys.END, Keys.LEFT, Keys.LEFT);
        assertReadout(year.get(year.size() - 3));

        browser.press(Keys.ENTER);
        assertThat(browser.driver.getCurrentUrl()).isEqualTo(page("&from=2011-02-23&to=2011-02-23"));
        JsonNode minutes = bars("bar=1m&from=2011-02-23&to=2011-02-23" + STUDIES);
        assertDrawn(minutes);
        browser.screenshot("day-light");
        browser.press(Keys.HOME);
        assertThat(browser.texts("#readout dd").get(0))
                .isEqualTo("23 Feb 2011 " + minutes.at("/0/time").asText().substring(11, 16));
        assertThat(browser.ask("chart.plots[0].data[5].at(-1)"))
                .isEqualTo(year.get(year.size() - 3).get("vwap").asDouble());
        String vwap = "/api/vwap?date=2011-02-23&instrument=" + isin;
        assertThat(digits("#cutoffs td"))
                .contains(home.json(vwap).findValuesAsText("vwap").toArray(String[]::new));
        assertThat(digits("#interval-result strong"))
                .isEqualTo(home.json(vwap + "&from=10:00&to=11:30").findValuesAsText("vwap"));

        browser.driver.navigate().back();
        eventually(() -> assertThat(browser.text("#period")).contains("1d bars"));
    }

    @Test
    @Order(3)
    void theMouseZoomsAndTheDownloadIsWhatIsDrawn() throws Exception {
        browser.open(page("&range=all&short=5&long=20"));
        List<String> signals = bars("cross=sma:5,sma:20").findValuesAsText("signal");
        assertThat(browser.texts("#crossings .buy, #crossings .sell"))
                .isNotEmpty()
                .hasSize((int)
                        signals.stream().filter(each -> !each.equals("null")).count());

        new Actions(browser.driver)
                .moveToElement(browser.find(".volume .u-over"))
                .clickAndHold()
                .moveByOffset(60, 0)
                .moveByOffset(60, 0)
                .release()
                .perform();
        browser.settle();
        long drawn = (Long) browser.ask("chart.plots[0].data[0].length");
        assertThat(drawn).isBetween(30L, 50L);
        String download = browser.find("#download").getDomProperty("href");
        assertThat(home.get(download).lines().skip(1))
                .hasSize((int) drawn)
                .allMatch(line -> line.startsWith(isin + ",2010-"));

        new Actions(browser.driver).doubleClick(browser.find(".price .u-over")).perform();
        browser.settle();
        assertThat(browser.text("#no-minutes")).contains("no longer kept", "17 Jan 2011");
    }

    @Test
    @Order(4)
    void saysWhatIsMissing() throws Exception {
        browser.open(page("&bar=5m"));
        assertThat(browser.text("#notices")).contains("are no longer kept");
        assertThat(browser.find("#chart").isDisplayed()).isFalse();
        browser.click("#notices button");
        assertThat(browser.find("#chart").isDisplayed()).isTrue();

        browser.open(page("&from=2011-01-17&to=2011-01-21"));
        assertThat(browser.text("#notices")).contains("RSI 14", "left out");
        browser.screenshot("withheld");
        assertThat(browser.ask("chart.plots[2].data[1][20]")).isNull();
        browser.click("#notices button");
        assertThat(browser.text("#notices")).contains("Indicators start on 17 Jan 2011");
        assertThat(browser.ask("chart.plots[2].data[1][20]")).isNotNull();

        browser.open(home.url + "/?instrument=%3Cimg+src%3Dx%3E");
        assertThat(browser.text("#problem")).contains("No such instrument: '<img src=x>'");
    }

    @Test
    @Order(5)
    void fitsADarkPhone() throws Exception {
        try (Browser phone = Browser.darkPhone()) {
            phone.open(page(""));
            phone.screenshot("narrow-dark");
            assertThat(phone.ask("document.documentElement.scrollWidth")).isEqualTo(375L);
            assertThat(phone.find("body").getCssValue("background-color")).isEqualTo("rgba(14, 17, 22, 1)");
            phone.click("#open-day");
            assertThat(phone.driver.getCurrentUrl()).endsWith("from=" + LAST_DAY + "&to=" + LAST_DAY);
            assertThat(phone.text("#period")).contains("1m bars");
        }
    }

    @Test
    @Order(6)
    void showsANewVersionAfterASwap() throws Exception {
        browser.open(page("&range=1m"));
        assertThat(browser.text("#version")).matches("Version 1 · (just now|\\d+ minutes? ago)");

        Files.move(temp.resolve("later.txt"), temp.resolve("days/20110228.txt"));
        daily.publish();

        eventually(() -> assertThat(browser.text("#period")).contains("28 Feb 2011"));
        assertThat(browser.text("#version")).startsWith("Version 2");
        assertReadout(bars("from=2011-02-28" + STUDIES).get(0));
        browser.open(page("&range=1m&version=1"));
        assertThat(browser.text("#period")).contains("25 Feb 2011");
    }

    @Test
    @Order(7)
    void aNameFromAFileStaysText(@TempDir Path folder) throws Exception {
        String markup = "<img/src=x>";
        Path file = Files.writeString(
                folder.resolve("trades.csv"),
                "instrument,time,price,volume\n" + markup + ",2010-11-01T15:00:00Z,2,3\nZ,2010-11-01T15:00:00Z,4,5\n");
        DailyFlow.of(file, folder.resolve("home"))
                .with("layout", "csv")
                .with("zone", "America/New_York")
                .publish();

        try (ServedHome other = ServedHome.of(folder.resolve("home"))) {
            browser.open(other.url);
            browser.press("/", "img");
            eventually(() -> assertThat(browser.texts("#matches li"))
                    .singleElement()
                    .asString()
                    .startsWith(markup));
            assertThat(browser.text("#name")).isEqualTo(markup);
            assertThat(browser.text("#period")).contains("America/New_York");
            assertThat(browser.texts("img")).as("only the logo").hasSize(1);
        }
    }

    private static List<String> digits(String selector) {
        return browser.texts(selector).stream()
                .map(text -> text.replace(",", ""))
                .toList();
    }

    private static void assertReadout(JsonNode bar) {
        String date = DATE.format(LocalDate.parse(bar.get("time").asText().substring(0, 10)));
        Stream<String> numbers = Stream.of(
                        "open", "high", "low", "close", "volume", "vwap", "sma_20", "sma_200", "rsi_14")
                .map(column -> bar.get(column).asText());
        assertThat(digits("#readout dd"))
                .isEqualTo(Stream.concat(Stream.of(date), numbers).toList());
    }

    /** The lines' values, and the canvas's own pixels at the tallest candle. */
    private static void assertDrawn(JsonNode bars) {
        assertSeries("chart.plots[0].data[1]", bars, "low");
        assertSeries("chart.plots[0].data[2]", bars, "high");
        assertSeries("chart.plots[0].data[3]", bars, "sma_200");
        assertSeries("chart.plots[0].data[4]", bars, "sma_20");
        assertSeries("chart.plots[1].data[1]", bars, "volume");
        assertSeries("chart.plots[2].data[1]", bars, "rsi_14");
        int tallest = 0;
        for (int index = 0; index < bars.size(); index++) {
            tallest = Math.abs(rise(bars.get(index))) > Math.abs(rise(bars.get(tallest))) ? index : tallest;
        }
        JsonNode candle = bars.get(tallest);
        String ink = rise(candle) > 0 ? "10,127,111,255" : "207,59,70,255";
        double open = candle.get("open").asDouble();
        int place = tallest;
        // An average may pass over one of the points.
        assertThat(Stream.of(0.2, 0.5, 0.8).map(share -> pixel(place, open + share * rise(candle))))
                .contains(ink);
        assertThat(pixel(place, candle.get("high").asDouble() + Math.abs(rise(candle))))
                .isNotEqualTo(ink);
    }

    private static double rise(JsonNode bar) {
        return bar.get("close").asDouble() - bar.get("open").asDouble();
    }

    private static Object pixel(int index, double price) {
        return browser.ask("chart.plots[0].ctx.getImageData(chart.plots[0].valToPos(" + index
                + ", 'x', true), chart.plots[0].valToPos(" + price + ", 'y', true), 1, 1).data.join()");
    }

    private static void assertSeries(String series, JsonNode bars, String column) {
        List<Double> drawn = ((List<?>) browser.ask(series))
                .stream()
                        .map(value -> value == null ? null : ((Number) value).doubleValue())
                        .toList();
        assertThat(drawn)
                .as(column)
                .isNotEmpty()
                .isEqualTo(bars.findValues(column).stream()
                        .map(value -> value.isNull() ? null : value.asDouble())
                        .toList());
    }
}
