//! Edits, reviews, tests and explains a script on request.
