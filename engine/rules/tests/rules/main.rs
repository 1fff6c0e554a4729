//! Tests the rules against a simple reference implementation and against the written rules.

mod notation;
mod plain;
mod properties;
mod shape;
