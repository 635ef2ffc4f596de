package io.tapeline.pipelines.internal.daily;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.output.Staging;
import io.tapeline.store.internal.LocalFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.codec.digest.DigestUtils;

/** Gathers a day's {@link Piece}s into its two files. The same numbers always give the same bytes. */
public final class ResultWriter {
    private static final int DIGEST_BYTES = 10;
    private static final byte[] SYNC_MARKER = DigestUtils.md5("tapeline results");

    private final Path folder;
    private final ZoneId zone;

    public ResultWriter(Path folder, ZoneId zone) {
        this.folder = folder;
        this.zone = zone;
    }

    /** The results of a day that has a file but no trades. */
    public DayResult empty(LocalDate date) throws IOException {
        return write(date, List.of(), extent -> new byte[0]);
    }

    /** Finds the minute bars that a worker staged. */
    interface Shards {
        byte[] read(Piece.Extent extent) throws IOException;
    }

    /** Reads staged files, after bringing each to local disk once if it is on another file system. */
    Shards shardsIn(Staging staging) {
        return extent -> {
            String shard = staging.file(extent.fileName());
            if (Locations.isUrl(shard)) {
                Path copy = folder.resolve(extent.fileName());
                if (!Files.exists(copy)) {
                    try (InputStream in = Locations.read(shard, 0)) {
                        Files.copy(in, copy);
                    }
                }
                shard = copy.toString();
            }
            try (InputStream in = Locations.read(shard, extent.offset())) {
                byte[] bytes = new byte[extent.length()];
                if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                    throw new IOException("a worker's results in " + staging.folder() + " are cut short");
                }
                return bytes;
            }
        };
    }

    DayResult write(LocalDate date, List<Piece> pieces, Shards shards) throws IOException {
        MessageDigest numbers = DigestUtils.getSha256Digest();
        MessageDigest undated = DigestUtils.getSha256Digest();
        PartFile days = new PartFile(DayResult.Part.DAYS);
        PartFile minutes;
        try (days) {
            minutes = new PartFile(DayResult.Part.MINUTES);
            try (minutes) {
                for (Piece piece : pieces.stream()
                        .sorted(Comparator.comparing(Piece::instrument))
                        .toList()) {
                    days.append(piece.day(), numbers);
                    minutes.append(shards.read(piece.minutes()), numbers);
                    undated.update(piece.instrument().getBytes(UTF_8));
                    undated.update(piece.undated());
                }
            }
        }
        long trades = pieces.stream().mapToLong(Piece::trades).sum();
        var crcs = new DayResult.Crcs(days.crc.getValue(), minutes.crc.getValue());
        DayResult result = new DayResult(date, zone.getId(), hex(numbers), hex(undated), trades, pieces.size(), crcs);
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
            writer.create(ResultReader.schema(part), new LocalFolder(folder).write(part.name()), SYNC_MARKER);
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
