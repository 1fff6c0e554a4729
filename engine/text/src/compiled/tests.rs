use super::*;

/// Each constant as `NAME:TYPE=VALUE`, with an integer type written as its highest value.
fn found(source: &str, syntax: Syntax) -> String {
    let describe = |Constant { name, value_type, value }| {
        let value_type = match value_type {
            ValueType::Integer(_, highest) => highest.ilog2().to_string(),
            other => format!("{other:?}"),
        };
        format!("{name}:{value_type}={}", value.as_deref().unwrap_or("?"))
    };
    find(source, syntax).into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

fn changed(source: &str, syntax: Syntax, values: &[(&str, &str)]) -> String {
    set(source, syntax, &values.iter().copied().collect())
}

#[test]
fn cpp_has_constants_in_macros_globals_and_members_but_not_in_functions() {
    let source = r#"#include <sys/types.h>
        #define A (-5) // B = 1
        #define MAX(x) 3
        #define GUARD
        #define LONG_ONE \
            1'000LL
        const char *NAME = "a;{", EMPTY = '{';
        auto text = R"(})";
        constexpr double C = 3, D{.5f}, TABLE[] = {1, 2};
        namespace n { struct S { public: static const unsigned short E = C * 2; bool operator==(S) { int Q = 1; } }; }
        struct S make() { const int LOCAL = 1; }
        template <int N = 4> int f() { return N; }
        enum { FIRST = 1 };
        Score F = 7; bool G = true; const uint64_t MASK = 0xFFULL; int H = g(1), I = 010;"#;
    assert_eq!(
        found(source, Syntax::Cpp),
        "A:30=-5 LONG_ONE:62=1000 NAME:Text=? C:Real=3 D:Real=.5 E:15=? F:30=7 G:Flag=true \
         MASK:62=? I:30=?"
    );
}

#[test]
fn a_name_with_two_values_has_no_default_and_both_are_set() {
    let source = "#ifdef LOCAL\n#define T 1\n#else\n#define T 2\n#endif\n";
    assert_eq!(found(source, Syntax::C), "T:30=?");
    assert_eq!(changed(source, Syntax::C, &[("T", "-3")]).matches("#define T (-3)\n").count(), 2);
}

#[test]
fn a_name_is_no_constant_unless_all_its_definitions_can_take_the_same_values() {
    let source = "#if X\n#define A 3\n#else\n#define A (2 + 2)\n#endif\n\
                  namespace a { double B = 1; int C = 1; } namespace b { int B = 1; int C = 1; }";
    assert_eq!(found(source, Syntax::Cpp), "C:30=1");
}

#[test]
fn in_rust_every_use_of_a_constant_that_is_read_is_dereferenced() {
    let source =
        "const A: u8 = 1; const B: u8 = A; mod m { use super::B; fn f() { crate::A + B } }";
    let rewritten = read_at_run_time(source, Syntax::Rust, &["A".into()]);
    for part in
        ["static A: ", "REVERSI_CONSTANT_A", "new(|| (*A));", "use super::B;", "(*crate::A) + (*B)"]
    {
        assert!(rewritten.contains(part), "{rewritten}");
    }
}

#[test]
fn java_has_constants_in_the_fields_of_any_class() {
    let source = "import a.B; @Tag(x = 1) public class Bot extends C<D> { private static final long A = 3L, B = 4;
        static int[] TABLE = {1}; String S = \"\"\"\n}\"\"\"; void f() throws E { final int LOCAL = 1; }
        interface I { float F = 1.5f; } record R(int x) { static byte G = 1; } }";
    assert_eq!(found(source, Syntax::Java), "A:62=3 B:62=4 S:Text=? F:Real=1.5 G:6=1");
    let changed = changed(source, Syntax::Java, &[("B", "010"), ("F", "2"), ("S", "a\"\\")]);
    for part in ["B = 10L;", "F = 2.0f;", "S = \"a\\\"\\\\\"\n;"] {
        assert!(changed.contains(part), "{changed}");
    }
}

#[test]
fn rust_has_constants_in_items() {
    let source = "#![allow(x)] use a::{b, c}; fn f<'a>(x: &'a str) { const LOCAL: u8 = 1; let c = '{'; }
        #[doc = \"\n{\"] pub(crate) const A: u8 = 1_0; static B: f32 = 2.; const C: &str = r#\"}\"\"#;
        const TABLE: [i32; 2] = [1, 2]; impl S { const D: Score = -4i32; }";
    assert_eq!(found(source, Syntax::Rust), "A:7=10 B:Real=2. D:30=-4");
    assert!(changed(source, Syntax::Rust, &[("B", "3")]).contains("B: f32 = 3.0;"));
}

#[test]
fn any_part_of_a_source_can_be_searched_and_rewritten() {
    let source =
        "#define A 1\nclass X { static const int B{2}, C = A; } } const D: u8 = { B }; é = (";
    let names = ["A", "B", "C", "D"].map(String::from);
    let places = || (0..=source.len()).filter(|&at| source.is_char_boundary(at));
    for (start, end) in
        places().flat_map(|end| places().take_while(move |&it| it <= end).map(move |it| (it, end)))
    {
        for syntax in [Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Rust] {
            let part = &source[start..end];
            assert_eq!(changed(part, syntax, &[]), part);
            assert!(read_at_run_time(part, syntax, &names).len() >= part.len());
        }
    }
}
