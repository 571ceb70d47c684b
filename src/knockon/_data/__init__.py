"""What networks, trees and rankings share: labels, exact numbers, columns of input and tables of results."""
