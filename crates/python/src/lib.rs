//! Runs Python in a sandbox, within limits.
