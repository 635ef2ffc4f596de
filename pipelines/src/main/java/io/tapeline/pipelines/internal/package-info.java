/** Machinery that Tapeline's modules share. Nothing in or below this package is API: it may change in any release. */
package io.tapeline.pipelines.internal;
