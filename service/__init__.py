"""The application: store, referee, timers, outbox, web pages and command line."""
