package io.tapeline.workflows.internal.daily;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.store.internal.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The flow's own files: <code>{"format": 1, "data": ...}</code>, each replaced whole or not at all. */
final class JsonFiles {
    private static final int FORMAT = 1;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private JsonFiles() {}

    /** Empty if there is no such file. */
    static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (JsonParser in = MAPPER.createParser(file.toFile())) {
            boolean ours = in.nextToken() == JsonToken.START_OBJECT && "format".equals(in.nextFieldName());
            int format = ours ? in.nextIntValue(0) : 0;
            if (format > FORMAT) {
                throw new BadInputException(file + " has format version " + format + ", and this Tapeline reads up to "
                        + FORMAT + "; upgrade Tapeline");
            }
            if (format < 1 || !"data".equals(in.nextFieldName()) || in.nextToken() != JsonToken.START_OBJECT) {
                throw new BadInputException(damaged(file));
            }
            return Optional.of(MAPPER.readValue(in, type));
        } catch (JacksonException e) {
            throw new BadInputException(damaged(file), e);
        }
    }

    static <T> T require(Path file, Class<T> type) throws IOException {
        return read(file, type)
                .orElseThrow(() -> new BadInputException(file + " is missing; restore it from a backup"));
    }

    private static String damaged(Path file) {
        return file + " is damaged; restore it from a backup";
    }

    static byte[] bytes(Object data) throws IOException {
        Map<String, Object> file = new LinkedHashMap<>();
        file.put("format", FORMAT);
        file.put("data", data);
        return MAPPER.writeValueAsBytes(file);
    }

    static void write(Path file, Object data) throws IOException {
        replace(file, bytes(data));
    }

    static void replace(Path file, byte[] contents) throws IOException {
        new LocalFolder(file.resolveSibling("")).replace(file.getFileName().toString(), contents);
    }
}
