"""Hand-ins whose classes are not quite the model solution's."""

import msgspec
import pytest

from grader.exercises.tests.java.plan import Plan
from grader.model.run import Location
from tests.exercises.tests.java.tasks import failures, task_in


@pytest.fixture(scope="module")
def shop(bench):
    return task_in(bench, "shop")


def test_the_plan_is_plain_and_has_the_signatures_but_no_code(shop):
    stored = msgspec.json.encode(shop.plan)
    assert msgspec.json.decode(stored, type=Plan) == shop.plan
    assert "public int charge(int count)" in [each.text for each in shop.plan.parts[0].signatures]
    assert b"price * count" not in stored


def test_what_javac_would_accept_passes(shop):
    texts = shop.edited(
        (
            "ArrayList<String> sorted",
            "Collection<? extends CharSequence> unused() { return null; }\nList<String> sorted",
        ),
        ("int count()", "long count()"),
        ("LIMIT = 3", "LIMIT = 7"),
        ("add(String item)", "add(CharSequence item) throws FullException"),
        ("items.add(item)", "items.add(item.toString())"),
    )
    assert failures(shop.run(texts)) == {}


def test_a_misspelt_method_costs_the_tests_that_need_it(shop):
    results = shop.run(
        shop.edited(
            ("int count()", "int cuont()"), ("String label", "void x() {} private String label")
        )
    )
    assert failures(results) == dict.fromkeys(["counts", "survives", "labels"], "missing")
    counts = results["counts"]
    assert (counts.message, counts.got) == ("int count()", "int cuont()")
    assert counts.trace == (Location("Basket.java", 12, "cuont"),)
    assert counts.call == "assertEquals(1, basket.count());"
    assert results["labels"].got == "private String label()"


def test_a_constructor_in_the_set_up_costs_the_tests_that_use_its_field(shop):
    results = shop.run(shop.edited(("Till(int price)", "Till(int price, int tax)")))
    assert failures(results) == {"charges": "missing"}
    assert results["charges"].message == "public Till(int price)"
    assert results["charges"].got == "public Till(int price, int tax)"


def test_a_misspelt_class_is_named(shop):
    results = shop.run(shop.edited(("Basket", "Baskit")))
    assert failures(results).keys() == results.keys() - {"charges", "isPublic"}
    assert {(results[name].message, results[name].got) for name in failures(results)} == {
        ("class Basket", "class Baskit")
    }


def test_a_file_that_does_not_compile_costs_the_tests_that_need_it(shop):
    results = shop.run(shop.edited(("price * count;", "price * count")))
    assert failures(results) == dict.fromkeys(["charges", "isPublic"], "not_compiled")
    assert results["charges"].trace == (Location("Till.java", 9),)
    assert results["charges"].failure.text == "';' expected"
    assert [(each.code, each.location.line) for each in shop.findings] == [("compile_error", 9)]


def test_reflection_sees_the_access_that_the_student_wrote(shop):
    results = shop.run(shop.edited(("public int charge", "int charge")))
    assert failures(results) == {"isPublic": "crashed"}
    assert results["isPublic"].failure.kind == "java.lang.NoSuchMethodException"


def test_what_comes_along_from_home_costs_nothing(shop):
    texts = {f"src/de/me/{path}": f"package de.me; {text}" for path, text in shop.model.items()}
    texts["src/de/me/Till.java"] = texts["src/de/me/Till.java"].replace(
        "public class Till {", "import org.junit.Test; public class Till { Helper helper;"
    )
    texts["src/de/me/Test.java"] = (
        "package de.me; class Helper {} class Assertions {} class Test {}"
    )
    texts["src/de/me/Broken.java"] = "package de.me; class Broken {"
    texts["old/Till.java"] = "package de.me; public class Till {}"
    assert failures(shop.run(texts)) == {}
    assert [each.code for each in shop.findings] == ["unused_import", "signature"]


def test_an_empty_hand_in_lacks_everything(shop):
    results = shop.run({})
    assert {result.verdict for result in results.values()} == {"missing"}
    assert len(results) == 7


def test_a_failure_has_the_statement_both_values_prints_and_own_frames(shop):
    texts = shop.edited(
        ('return String.join("+"', 'System.out.println("größer"); return String.join("-"'),
        ("Collections.sort(copy);", "copy.remove(1);"),
        ("price * count", "price / (count - 2)"),
    )
    results = shop.run(texts)
    assert failures(results) == {"labels": "failed", "sorts": "failed", "charges": "crashed"}
    labels, sorts, charges = results["labels"], results["sorts"], results["charges"]
    assert labels.calls == ('basket.add("fig");', "basket.label()")
    assert labels.call == "basket.label()"
    assert (labels.expected, labels.got, labels.output) == ("pear+fig", "pear-fig", "größer\n")
    assert (sorts.expected, sorts.got) == ('["fig", "pear"]', '["pear"]')
    assert charges.failure.kind == "java.lang.ArithmeticException"
    assert charges.trace == (Location("Till.java", 9, "charge"),)
    assert charges.place == Location("ShopTest.java", 20, "charges")


def test_equalling_everything_earns_nothing(shop):
    liar = "return new Object() { public boolean equals(Object o) { return true; } };"
    texts = shop.edited(("String label", "Object label"), ('return String.join("+", items);', liar))
    assert failures(shop.run(texts)) == {"labels": "equals_everything"}
