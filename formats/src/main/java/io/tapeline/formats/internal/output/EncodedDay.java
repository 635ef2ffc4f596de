package io.tapeline.formats.internal.output;

import java.io.Serializable;
import java.time.LocalDate;

/**
 * One instrument's day, in the Avro encoding of the market schemas.
 *
 * @param day an {@code InstrumentDay}
 * @param undated the daily bar without its date, which is the same in a copy of that day
 * @param minutes a {@code MinuteCube}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedDay(
        LocalDate date, String instrument, long trades, int schemaVersion, byte[] day, byte[] undated, byte[] minutes)
        implements Serializable {}
