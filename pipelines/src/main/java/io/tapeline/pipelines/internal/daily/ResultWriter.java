package io.tapeline.pipelines.internal.daily;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.output.EncodedDay;
import io.tapeline.store.internal.LocalFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.codec.digest.DigestUtils;

/** Writes a day's two files, and names them for their contents. The same numbers always give the same bytes. */
public final class ResultWriter {
    private static final int DIGEST_BYTES = 10;
    private static final byte[] SYNC_MARKER = DigestUtils.md5("tapeline results");

    private final Path folder;
    private final ZoneId zone;
    private final int schemaVersion;

    public ResultWriter(Path folder, ZoneId zone, int schemaVersion) {
        this.schemaVersion = schemaVersion;
        this.folder = folder;
        this.zone = zone;
    }

    /** The results of a day that has a file but no trades. */
    public DayResult empty(LocalDate date) throws IOException {
        return write(date, Stream.empty());
    }

    /** Takes the instruments in order of name. */
    public DayResult write(LocalDate date, Stream<EncodedDay> instruments) throws IOException {
        LongSummaryStatistics trades = new LongSummaryStatistics();
        MessageDigest numbers = DigestUtils.getSha256Digest();
        MessageDigest undated = DigestUtils.getSha256Digest();
        PartFile days = new PartFile(DayResult.Part.DAYS);
        PartFile minutes;
        try (days) {
            minutes = new PartFile(DayResult.Part.MINUTES);
            try (minutes) {
                for (Iterator<EncodedDay> rest = instruments.iterator(); rest.hasNext(); ) {
                    EncodedDay one = rest.next();
                    trades.accept(one.trades());
                    days.append(one.day(), numbers);
                    minutes.append(one.minutes(), numbers);
                    undated.update(one.instrument().getBytes(UTF_8));
                    undated.update(one.undated());
                }
            }
        }

        var crcs = new DayResult.Crcs(days.crc.getValue(), minutes.crc.getValue());
        DayResult result = new DayResult(
                date, zone.getId(), hex(numbers), hex(undated), trades.getSum(), (int) trades.getCount(), crcs);
        for (DayResult.Part part : DayResult.Part.values()) {
            Files.move(
                    folder.resolve(part.name()), folder.resolve(result.fileName(part)), StandardCopyOption.ATOMIC_MOVE);
        }
        return result;
    }

    private static String hex(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest(), 0, DIGEST_BYTES);
    }

    private final class PartFile implements Closeable {
        private final DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>());
        private final CRC32C crc = new CRC32C();

        PartFile(DayResult.Part part) throws IOException {
            writer.setFlushOnEveryBlock(false);
            writer.setMeta(ResultReader.FORMAT_KEY, ResultReader.FORMAT);
            writer.create(
                    ResultReader.schema(part, schemaVersion), new LocalFolder(folder).write(part.name()), SYNC_MARKER);
        }

        void append(byte[] record, MessageDigest digest) throws IOException {
            writer.appendEncoded(ByteBuffer.wrap(record));
            writer.sync();
            crc.update(record);
            digest.update(record);
        }

        @Override
        public void close() throws IOException {
            writer.close();
        }
    }
}
