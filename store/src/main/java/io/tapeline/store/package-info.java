/**
 * Reads a versioned, read-only key-value store in process. {@link io.tapeline.store.Store} follows the version being
 * served, and {@link io.tapeline.store.Snapshot} holds one version still. The files are Voldemort's {@code ro2}.
 */
package io.tapeline.store;
