/**
 * The server behind {@code tapeline serve}. Its HTTP interface is the public contract; these classes are not. To add
 * routes, write a class like {@code StoreRoutes} and register it in {@code StoreServer.start}.
 */
package io.tapeline.server.internal;
