import pytest

from relations import InputError
from relations.alignment.config import read_config
from relations.alignment.own_vectors import read_vectors
from relations.lexicon.lists import read_word_lists


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


def test_each_relation_has_its_direction(write):
    lists = read_word_lists(
        synonyms=write("s", "PTO\tannual leave\tvacation\n"),
        antonyms=write("a", "onboard\toffboard\n"),
        hypernyms=write("h", "Jira\ttracker\n"),
        stop_words=write("w", "Kindly\n\nplease\n"),
    )
    assert lists.synonyms["vacation"] == {"pto", "annual leave"}
    assert lists.antonyms == {"onboard": {"offboard"}, "offboard": {"onboard"}}
    assert lists.hypernyms == {"jira": {"tracker"}}
    assert lists.stop_words == {"kindly", "please"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        'Word\tSynonyms\r\n"PTO"\tAnnual  Leave\t\r\n\t\t\r\ncafé\tcanteen\r\n',
        "# Ours\n# only\n# and more\npto, annual_leave\ncafé, canteen",
        "Our terms\nterm;synonym\nPTO;annual leave\ncafé;canteen;\n",
    ],
)
def test_ways_of_saving_give_the_same_list(write, content, encoding):
    clean = read_word_lists(synonyms=write("clean", "pto\tannual leave\ncafé\tcanteen\n"))
    assert read_word_lists(synonyms=write("saved", content, encoding)).synonyms == clean.synonyms


def test_a_word_with_no_synonym_is_an_error(write):
    with pytest.raises(InputError, match=r'Line 2 of .* only "wfh remote"'):
        read_word_lists(synonyms=write("s", "pto\tleave\nwfh remote\n"))


def test_config_paths_start_from_its_folder(write, tmp_path):
    (tmp_path / "lists").mkdir()
    write("lists/s.txt", "pto\tleave")
    lines = ["# team", r"app.extend.lookup.synonym = lists\s.txt", "app.chunking.tool: EO_NLP", "app.out.file="]
    config = read_config(write("c", "\r\n".join([*lines, "app.mikolov.models.path=v"]), "utf-16"))
    assert (config.chunker, config.output, config.vectors) == ("rules", None, None)
    assert config.lists.synonyms["leave"] == {"pto"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("app.extend.lookup.synonyms=x", r"try app\.extend\.lookup\.synonym\."),
        ("app.input.format=xml", "plain or chunked"),
        ("app.mikolov.models.override=true", "names no vectors"),
    ],
)
def test_config_mistakes_name_the_remedy(write, line, message):
    with pytest.raises(InputError, match=message):
        read_config(write("c", line))


@pytest.mark.parametrize("model", ["3.0 4.0\n0 1\n", "3,0\t4,0\r\n0\t1\r\n\r\n", "3.0,4.0\n0,1"])
def test_vectors_have_length_one(write, tmp_path, model):
    write("voc.txt", "Cat\ndog\n")
    write("model.txt", model)
    vectors = read_vectors(tmp_path)
    assert vectors("cat") @ vectors("dog") == pytest.approx(0.8)
    assert not vectors("cow").any()


@pytest.mark.parametrize(
    ("model", "message"), [("1 0\n", "2 words and .* 1 vectors"), ("1 0\n1 0 0\n", "Line 2"), ("cat 1\n1 1", "Line 1")]
)
def test_broken_vectors_name_the_cause(write, tmp_path, model, message):
    write("voc.txt", "cat\ndog\n")
    write("model.txt", model)
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path)
