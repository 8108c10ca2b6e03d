//! The assistant's tasks.
