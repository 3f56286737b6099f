//! Playing by mail.
