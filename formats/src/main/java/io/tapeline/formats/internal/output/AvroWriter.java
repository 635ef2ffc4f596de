package io.tapeline.formats.internal.output;

import io.tapeline.schemas.internal.Version1;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;

/** Writes an Avro container file. */
public final class AvroWriter<A extends SpecificRecord> implements RecordWriter<A> {
    private final DataFileWriter<A> file;

    public AvroWriter(OutputStream out, Class<A> type) throws IOException {
        this(out, type, SpecificData.getForClass(type).getSchema(type));
    }

    /** The schema may be an earlier version of the type's. */
    AvroWriter(OutputStream out, Class<A> type, Schema schema) throws IOException {

        file = new DataFileWriter<>(new GenericDatumWriter<A>(schema, Version1.writingModel(type)))
                .setCodec(CodecFactory.deflateCodec(1));
        // With a marker that every writer derives alike, workers' blocks join into one file, the same on every run.
        long fingerprint = SchemaNormalization.parsingFingerprint64(schema);
        file.create(
                schema,
                out,
                ByteBuffer.allocate(16)
                        .putLong(fingerprint)
                        .putLong(~fingerprint)
                        .array());
    }

    @Override
    public void write(A record) throws IOException {
        file.append(record);
    }

    @Override
    public void flush() throws IOException {
        file.flush();
    }
}
