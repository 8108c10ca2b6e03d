//! The wire format of OpenAI-compatible chat endpoints.
