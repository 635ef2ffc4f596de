/** What became of each version of a store, and how two versions of the market differ. The commands share these. */
package io.tapeline.server.internal.versions;
