package io.tapeline.workflows.internal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.transforms.internal.FileMoves;
import io.tapeline.transforms.internal.Locations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The flow's own files: <code>{"format": 1, "data": ...}</code>, each replaced whole or not at all. */
public final class JsonFiles {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private JsonFiles() {}

    /**
     * Empty if there is no such file.
     *
     * @param formats what each version of the format holds, from the first
     */
    public static Optional<Object> readAny(String location, List<Class<?>> formats) throws IOException {
        if (!Locations.exists(location)) {
            return Optional.empty();
        }
        try (InputStream bytes = Locations.read(location, 0);
                JsonParser in = MAPPER.createParser(bytes)) {
            boolean ours = in.nextToken() == JsonToken.START_OBJECT && "format".equals(in.nextFieldName());
            int format = ours ? in.nextIntValue(0) : 0;
            if (format > formats.size()) {
                throw new BadInputException(location + " has format version " + format
                        + ", and this Tapeline reads up to " + formats.size() + "; upgrade Tapeline");
            }
            if (format < 1 || !"data".equals(in.nextFieldName()) || in.nextToken() != JsonToken.START_OBJECT) {
                throw new BadInputException(damaged(location));
            }
            return Optional.of(MAPPER.readValue(in, formats.get(format - 1)));
        } catch (JacksonException e) {
            throw new BadInputException(damaged(location), e);
        }
    }

    /** For a format that has one version. */
    public static <T> Optional<T> read(String location, Class<T> type) throws IOException {
        return readAny(location, List.of(type)).map(type::cast);
    }

    public static <T> T require(String location, Class<T> type) throws IOException {
        return read(location, type).orElseThrow(() -> missing(location));
    }

    public static BadInputException missing(String location) {
        return new BadInputException(location + " is missing; restore it from a backup");
    }

    private static String damaged(String location) {
        return location + " is damaged; restore it from a backup";
    }

    public static void write(String location, int format, Object data) throws IOException {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("format", format);
        file.put("data", data);
        replace(location, MAPPER.writeValueAsBytes(file));
    }

    public static void replace(String location, byte[] contents) throws IOException {
        FileMoves.replace(location, new ByteArrayInputStream(contents));
    }

    /** For people and their scripts, with no version around it. */
    public static String text(Object data) throws IOException {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(data);
    }
}
