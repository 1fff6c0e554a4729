//! The rules, held against a plain implementation and against the written specification.

mod notation;
mod plain;
mod properties;
mod shape;
