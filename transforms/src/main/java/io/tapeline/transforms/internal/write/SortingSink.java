package io.tapeline.transforms.internal.write;

import static java.util.Objects.requireNonNull;

import io.tapeline.transforms.internal.Spool;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Comparator;
import java.util.Iterator;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** Writes a file's elements in order. {@code FileIO} gives them to a sink in any order. */
public final class SortingSink<T> implements FileIO.Sink<T> {
    private static final long serialVersionUID = 1;
    private final Assembler assembler;
    private final SerializableFunction<T, Position> position;
    private final Encoder<T> encoder;
    private transient @Nullable WritableByteChannel file;
    private transient @Nullable Spool<Position> spool;

    /** Where an element goes in its file. */
    public record Position(String key, long order) {
        static final Comparator<Position> ORDER =
                Comparator.comparing(Position::key).thenComparingLong(Position::order);
    }

    /** Gives the bytes that stand for an element in the file. */
    public interface Encoder<T> extends Serializable {
        byte[] encode(T element) throws IOException;
    }

    /** Makes a file of its elements' bytes. */
    public interface Assembler extends Serializable {
        void write(Iterator<byte[]> parts, OutputStream out) throws IOException;

        /** For formats whose parts need only be joined. */
        static Assembler after(byte[] header) {
            return (parts, out) -> {
                out.write(header);
                while (parts.hasNext()) {
                    out.write(parts.next());
                }
            };
        }
    }

    public SortingSink(byte[] header, SerializableFunction<T, Position> position, Encoder<T> encoder) {
        this(Assembler.after(header), position, encoder);
    }

    SortingSink(Assembler assembler, SerializableFunction<T, Position> position, Encoder<T> encoder) {
        this.assembler = assembler;
        this.position = position;
        this.encoder = encoder;
    }

    @Override
    public void open(WritableByteChannel channel) {
        file = channel;
        spool = new Spool<>();
    }

    @Override
    public void write(T element) throws IOException {
        requireNonNull(spool).add(position.apply(element), encoder.encode(element));
    }

    @Override
    public void flush() throws IOException {
        try (Spool<Position> all = requireNonNull(spool)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(requireNonNull(file)), 1 << 16);
            assembler.write(all.sorted(Position.ORDER, (place, bytes) -> bytes), out);
            out.flush();
        }
    }
}
