package io.tapeline.pipelines.internal.daily;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.schemas.market.InstrumentDay;
import io.tapeline.schemas.market.MinuteCube;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.zip.CRC32C;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;

/**
 * Reads one of a day's files without decoding it, which each record having an Avro block of its own allows. That is
 * why a store of years is rebuilt at the speed of copying. It loads no Beam.
 */
public final class ResultReader implements Closeable {
    static final String FORMAT_KEY = "tapeline.format";
    static final long FORMAT = 1;

    private final Path file;
    private final DayResult result;
    private final DayResult.Part part;
    private final DataFileStream<Object> blocks;
    private final CRC32C crc = new CRC32C();
    private byte[] record = {};
    private String instrument = "";

    public ResultReader(Path folder, DayResult result, DayResult.Part part) throws IOException {
        this.file = folder.resolve(result.fileName(part));
        this.result = result;
        this.part = part;
        if (!Files.exists(file)) {
            throw unusable("is missing");
        }
        InputStream in = Files.newInputStream(file);
        try {
            blocks = new DataFileStream<>(in, new GenericDatumReader<>());
            requireFormat();
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e instanceof BadInputException refused ? refused : unusable("is damaged");
        }
    }

    static Schema schema(DayResult.Part part) {
        return part == DayResult.Part.DAYS ? InstrumentDay.getClassSchema() : MinuteCube.getClassSchema();
    }

    private void requireFormat() {
        long format = blocks.getMetaLong(FORMAT_KEY);
        if (format > FORMAT) {
            throw new BadInputException(file + " has format version " + format + ", and this Tapeline reads up to "
                    + FORMAT + "; upgrade Tapeline");
        }
        if (!blocks.getSchema().equals(schema(part))) {
            throw unusable("has another schema than this Tapeline writes");
        }
    }

    /** Moves to the next record. Only when it returns false is it known that those before were undamaged. */
    public boolean next() {
        try {
            if (!blocks.hasNext()) {
                if (crc.getValue() != result.crc(part)) {
                    throw unusable("is damaged");
                }
                return false;
            }
            ByteBuffer block = blocks.nextBlock();
            record = new byte[block.remaining()];
            block.get(record);
            crc.update(record);
            instrument = new Packed.Reader(record).text();
            return true;
        } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw unusable("is damaged");
        }
    }

    public LocalDate date() {
        return result.date();
    }

    public String instrument() {
        return instrument;
    }

    /** The Avro encoding of an {@link InstrumentDay} or a {@link MinuteCube}. */
    public byte[] record() {
        return record;
    }

    private BadInputException unusable(String why) {
        return new BadInputException(
                file + " " + why + "; restore it from a backup, or compute it again with --date " + result.date());
    }

    @Override
    public void close() throws IOException {
        blocks.close();
    }
}
