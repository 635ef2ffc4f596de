/** Machinery behind the public transforms. Nothing in or below this package is API. */
package io.tapeline.transforms.internal;
