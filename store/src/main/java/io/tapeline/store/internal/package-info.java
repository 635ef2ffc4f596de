/** Building, publishing and mapping stores. Public only for Tapeline's other modules; it may change in any release. */
package io.tapeline.store.internal;
