//! End-to-end tests for Linux. Most of them run the `reversi` program as a user would.

#![cfg(target_os = "linux")]
#![cfg_attr(feature = "general-unix", allow(dead_code, reason = "some tests are left out"))]

mod analysing;
mod arena;
mod authoring;
mod bad_input;
mod builds;
mod cases;
mod champion;
mod clocks;
mod constants;
mod conventions;
mod courses;
mod exporting;
mod fault_lines;
mod faults;
#[cfg(not(feature = "general-unix"))]
mod file_list;
mod files;
mod game_files;
mod gauntlets;
mod grading;
mod gtp;
mod javascript;
#[cfg(not(feature = "general-unix"))]
mod kernels;
mod ladder;
mod openings;
mod parsers;
mod plugins;
mod programs;
mod projects;
mod python;
mod records;
mod release;
mod review;
mod round_robin;
mod rules;
#[cfg(not(feature = "general-unix"))]
mod sandbox;
#[cfg(not(feature = "general-unix"))]
mod scratch;
mod serve;
mod server;
mod site;
#[cfg(not(feature = "general-unix"))]
mod slurm;
mod solving;
mod statistics;
mod stock;
mod stopping;
mod thinking;
mod tournaments;
mod tuning;
mod versions;
#[cfg(not(feature = "general-unix"))]
mod walkthroughs;
#[cfg(not(feature = "general-unix"))]
mod web;
mod workbench;
