package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium from the PATH. Its own zone is one that no exchange in the tests uses. */
final class Browser implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of(System.getProperty("tapeline.root"), "cli/target/screenshots");

    final RemoteWebDriver driver;
    private final ChromeDriverService service;

    /** Skips the calling test if there is no browser, unless TAPELINE_REQUIRE_BROWSER is set. */
    static void assumeInstalled() {
        boolean installed =
                onPath("chromium").isPresent() && onPath("chromedriver").isPresent();
        String reason = "the browser test needs chromium and chromedriver on the PATH";
        if (System.getenv("TAPELINE_REQUIRE_BROWSER") != null) {
            assertThat(installed).as(reason).isTrue();
        }
        assumeTrue(installed, reason);
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    static Browser lightDesktop() throws IOException {
        return new Browser(
                Map.of("width", 1360, "height", 860, "pixelRatio", 1.0, "mobile", false, "touch", false), false);
    }

    static Browser darkPhone() throws IOException {
        return new Browser(Map.of("width", 375, "height", 812, "pixelRatio", 2.0), true);
    }

    private Browser(Map<String, Object> screen, boolean dark) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium").orElseThrow())
                .setExperimentalOption("mobileEmulation", Map.of("deviceMetrics", screen))
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")
                .addArguments("--window-size=1400,1000", "--blink-settings=preferredColorScheme=" + (dark ? 0 : 1));
        if (new UnixSystem().getUid() == 0) {
            // Chromium's sandbox does not start as root.
            options.addArguments("--no-sandbox");
        }
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver").orElseThrow())
                .withEnvironment(Map.of("TZ", "Pacific/Honolulu"))
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    void open(String url) {
        driver.get(url);
        settle();
    }

    /** Waits until the page has loaded what its URL asks for. */
    void settle() {
        eventually(() -> assertThat(find("#main").getDomAttribute("aria-busy")).isEqualTo("false"));
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(30))
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    void click(String selector) {
        find(selector).click();
        settle();
    }

    /** Types into whatever has the focus. */
    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        settle();
    }

    /** Evaluates JavaScript in which {@code chart} is the page's chart. */
    Object ask(String expression) {
        return driver.executeScript("return import('/page/chart.js').then(({ chart }) => " + expression + ")");
    }

    /** Has the page look at the server now, as it does when its tab is shown, and not at its next poll. */
    void showTab() {
        driver.executeScript("document.dispatchEvent(new Event('visibilitychange'))");
    }

    /** A parameter of the page's address, or null. */
    String parameter(String name) {
        return (String) driver.executeScript("return new URLSearchParams(location.search).get(arguments[0])", name);
    }

    /** The texts of some elements, without the commas that group their digits. */
    List<String> digits(String selector) {
        return texts(selector).stream().map(text -> text.replace(",", "")).toList();
    }

    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            // Closing alone waits five seconds for chromedriver, and then leaves it running.
            service.stop();
            service.close();
        }
    }
}
