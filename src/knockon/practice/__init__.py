"""Practising the three problems: solutions to study, inputs to test with, and a checker for your own program."""

from knockon.practice.api import check, generate, generate_suite, package, solution, statement, validate
from knockon.practice.report import Check

__all__ = ["Check", "check", "generate", "generate_suite", "package", "solution", "statement", "validate"]
