"""Writes a made-up class of students, in the format of a course system's download.

    python3 downloads.py canvas|moodle|gradescope|blackboard|brightspace [STUDENTS]

The class has 60 students by default, and 12 are enough to cover every kind of submission.
The script writes `submissions.zip` and `roster.csv`, and prints each student's expected results as
JSON. Every bot plays the first legal cell. An old file that a later upload replaces would crash.
"""

import csv
import io
import json
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

PLAYER = (Path(__file__).resolve().parents[1] / "bots/first.py").read_text("utf-8")
HELPER = PLAYER.replace("def move", "def pick")
MAIN = "from helper import pick\n\ndef move(board, me):\n    return pick(board, me)\n"
READER = (
    "import pathlib\nassert pathlib.Path(__file__).with_name('weights.txt').read_text()\n" + PLAYER
)
OLD = "def move(board, me):\n    raise ValueError('the old one')\n"
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": PLAYER}]})

GIVEN = ["Ann", "José", "Wei", "Mary Jo", "Søren", "Åsa"]
FAMILY = ["Lee", "O'Neil", "de la Cruz", "Müller", "Ng", "Smith-Roy", "Late", "Öz", "Kim", "王"]
ABSENT = ("Zoe", "Absent", 4999)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


# The kinds of submission. Each lists a student's files in the order of upload. `{}` marks where a
# course system adds a counter, such as " (1)", to a repeated file name.
UPLOADS = [
    {"mine.py": PLAYER},
    {"my_bot_2.py": MAIN, "helper.py": HELPER},
    {"mine{}.py": MAIN, "helper{}.py": HELPER},
    {"mine.py": OLD, "mine{}.py": PLAYER},
    {"hw.zip": zipped({"hw/a.py": MAIN, "hw/helper.py": HELPER, "__MACOSX/hw/._a.py": "\0"})},
    {"outer{}.zip": zipped({"inner.zip": zipped({"src\\mine.py": PLAYER})})},
    {"Untitled0.ipynb": NOTEBOOK},
    {"mine.py.txt": PLAYER.replace("\n", "\r\n").encode("utf-8-sig")},
    {"report.pdf": "%PDF", "mine.py": READER, "weights{}.txt": "1 2 3"},
    {"all.zip": zipped({"mine.py": PLAYER, "env/pyvenv.cfg": "", "env/lib/old.py": OLD})},
    {"mine.pdf": "%PDF"},
    {"mine.docx": zipped({"word/document.xml": PLAYER})},
]


@dataclass
class Student:
    given: str
    family: str
    id: int
    files: dict

    @property
    def name(self):
        return f"{self.given} {self.family}"

    def uploads(self, counter):
        return {name.format(counter): contents for name, contents in self.files.items()}


def canvas(students):
    files, truths = {}, []
    for student in students:
        name = "".join(it for it in student.family + student.given if it.isalnum()).lower()
        late = student.id % 7 == 0
        for file, contents in student.uploads("-1").items():
            owner = f"{name}{'_LATE' * late}_{student.id}"
            files[f"{owner}_{90000 + len(files)}_{file}"] = contents
        truths.append({"student": name, "late": late})
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Essay (76)"]
    roster = [
        [*headings, "Reversi (77)", "Current Score"],
        ["    Points Possible", "", "", "", "", "5.00", "10.00", "(read only)"],
        *(
            [f"{family}, {given}", number, f"00{number + 1}", f"u{number}", "A", "4.50", "", "90"]
            for given, family, number in [*everybody(students), ("Test", "Student", 1)]
        ),
    ]
    return files, roster, truths


def moodle(students):
    files = {}
    for student in students:
        for file, contents in student.uploads(" (1)").items():
            files[f"{student.name}_{student.id}_assignsubmission_file/{file}"] = contents
        if student.id % 5 == 0:
            typed = f"{student.name}_{student.id}_assignsubmission_onlinetext/onlinetext.html"
            files[typed] = "<p>See my file.</p>"
    roster = [
        ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"],
        *(
            [f"Participant {number}", f"{given} {family}", address(number), "Submitted", "", "10"]
            for given, family, number in everybody(students)
        ),
    ]
    return files, roster, [{"student": it.name, "late": False} for it in students]


def gradescope(students):
    files, index = {}, "---\n"
    for student in students:
        folder = f"submission_{student.id * 3}"
        for file, contents in student.uploads(" (1)").items():
            files[f"assignment_5_export/{folder}/{file}"] = contents
        index += (
            f"{folder}:\n  :submitters:\n  - :name: {student.name}\n    :sid: '{student.id}'\n"
            f"    :email: {address(student.id)}\n  :created_at: 2026-03-01 09:00:00.0 Z\n"
            "  :history:\n  - :submitters:\n    - :name: An Earlier Partner\n"
        )
    files["assignment_5_export/submission_metadata.yml"] = index
    roster = [
        ["First Name", "Last Name", "SID", "Email", "Reversi", "Reversi - Max Points"],
        *([*it, address(it[2]), "", "10.0"] for it in everybody(students)),
    ]
    return files, roster, [{"student": it.name, "late": False} for it in students]


def blackboard(students):
    files = {}
    for student in students:
        attempts = [(2, student.uploads(" (1)"))]
        if "mine.py" in student.files:
            attempts.append((1, {"first.py": OLD}))
        for day, uploads in attempts:
            stem = f"Project_2_u_{student.id}_attempt_2026-03-0{day}-09-00-00"
            receipt = (
                f"Name: {student.name} (u_{student.id})\nAssignment: Project_2\n"
                f"Date Submitted: Monday, March {day}, 2026 9:00:00 AM EST\n"
                "Current Grade: Needs Grading\n\nComments:\nNone.\n\nFiles:\n"
            )
            for file, contents in uploads.items():
                garbled = f"{stem}_{file.replace(' ', '20').replace('(1)', '28129')}"
                receipt += f"\tOriginal filename: {file}\n\tFilename: {garbled}\n\n"
                files[garbled] = contents
            files[f"{stem}.txt"] = receipt
    columns = ["Total [Total Pts: up to 10 Score] |76", "Reversi [Total Pts: 10 Score] |77"]
    roster = [
        ["Last Name", "First Name", "Username", "Student ID", "Availability", *columns],
        *(
            [family, given, f"u_{number}", number + 1, "Yes", "", "Needs Grading"]
            for given, family, number in everybody(students)
        ),
    ]
    truths = [{"student": it.name, "late": False, "id": f"u_{it.id}"} for it in students]
    return files, roster, truths


def brightspace(students):
    files = {"index.html": "<html></html>"}
    for student in students:
        owner = f"{student.id}-555 - {student.name}"
        # Newer versions make a folder for each attempt, and older versions do not.
        separator = "/" if student.id % 2 else " - "
        for file, contents in student.uploads(" (1)").items():
            files[f"{owner} - Mar 2, 2026 105 PM{separator}{file}"] = contents
        if "mine.py" in student.files:
            files[f"{owner} - Mar 2, 2026 1205 PM{separator}first.py"] = OLD
    column = "Reversi Points Grade <Numeric MaxPoints:10 Weight:5>"
    roster = [
        ["OrgDefinedId", "Last Name", "First Name", "Email", column, "End-of-Line Indicator"],
        *(
            [f"#{number + 1}", family, given, address(number), "", "#"]
            for given, family, number in everybody(students)
        ),
    ]
    return files, roster, [{"student": it.name, "late": False} for it in students]


def address(number):
    return f"u{number}@example.edu"


def everybody(students):
    return [*((it.given, it.family, it.id) for it in students), ABSENT]


def main():
    count = int(sys.argv[2]) if sys.argv[2:] else 60
    students = [
        Student(GIVEN[it % 6], FAMILY[it * 10 // count], 4000 + it, UPLOADS[it % 12])
        for it in range(count)
    ]
    systems = [canvas, moodle, gradescope, blackboard, brightspace]
    system = {it.__name__: it for it in systems}[sys.argv[1]]
    # Brightspace's gradebook has no id that could tell namesakes apart.
    if system is not brightspace:
        students[-5].given, students[-5].family = students[0].given, students[0].family
    files, roster, truths = system(students)
    Path("submissions.zip").write_bytes(zipped(files))
    with Path("roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(roster)
    for student, truth in zip(students, truths):
        only = {"mine.pdf": "a PDF", "mine.docx": "a Word file"}.get(next(iter(student.files)))
        truth.update(id=truth.get("id", str(student.id)), only=only)
    print(json.dumps(truths))


main()
