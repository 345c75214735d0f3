"""The "Why this answer" panel."""

from qa import Answer
from qa.question import analyze_question
from relations import analyze
from relations.alignment.aligner import align_by_rules
from relations.annotation import annotate
from ui.chat.diagrams import link_table, role_diagram
from ui.chat.markup import Html, joined, tag
from ui.chat.proofs import proof_steps


def reasons(answer: Answer) -> Html:
    """The proof is the one that was scored. The roles and links come from the same parses, which are still cached."""
    asked, sentence = annotate([answer.proof.goal.text, answer.sentence])
    gap = analyze_question(asked).gap if answer.verdict is None else None
    return joined(
        [
            tag("h4", "Who does what in the sentence"),
            *map(role_diagram, analyze(answer.sentence)),
            tag("h4", "How the question lines up with it"),
            link_table(align_by_rules(asked.parse, sentence.parse), "Question", "Sentence"),
            tag("h4", "The proof, step by step"),
            proof_steps(answer.proof, "the question", "the sentence", {} if gap is None else {gap: answer.text}),
        ]
    )
