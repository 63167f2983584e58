from support import sweepbench


def test_a_run_of_a_python_built_in_loads_no_reader_of_users_files(tmp_path):
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = sweepbench("run", "pairs", "-n", 1, "--no-grade", cwd=tmp_path, env=env).stderr
    assert "sweepbench.solvers.builtins" in imports
    assert "charset_normalizer" not in imports
    assert "tree_sitter" not in imports
