"""The file formats of discourse trees and arguments."""
