"""A problem package in the legacy ICPC format, which DOMjudge and Kattis load. parts/ holds its fixed files."""
