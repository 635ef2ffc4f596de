/** Layouts, and the reading and writing of files. Nothing in or below this package is API. */
package io.tapeline.formats.internal;
