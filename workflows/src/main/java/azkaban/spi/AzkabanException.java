package azkaban.spi;

/** The one class that Azkaban's loader needs from its {@code azkaban-spi} module, which was never published. */
public class AzkabanException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AzkabanException(String message) {
        super(message);
    }

    public AzkabanException(String message, Throwable cause) {
        super(message, cause);
    }
}
