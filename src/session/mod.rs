//! Finds and reads dsh's session logs.
