extends SceneTree
## Runs each `test_` function of the scripts that are named after `--`, in a scene of its own.
## A test fails on any error that it did not say it expects.


class Errors:
	extends Logger
	var messages: Array[String] = []

	func _log_error(_function, file, line, code, rationale, _notify, type, _backtraces):
		if type != ERROR_TYPE_WARNING:
			messages.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _initialize():
	var errors = Errors.new()
	OS.add_logger(errors)
	await process_frame
	var passed = 0
	var failed = 0
	for file in OS.get_cmdline_user_args():
		var script = load("res://tests/%s.gd" % file)
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var test = script.new()
			test.errors = errors.messages
			root.add_child(test)
			await test.call(method.name)
			test.queue_free()
			await process_frame
			await process_frame
			var is_good = errors.messages.is_empty()
			print("%s %s: %s" % ["ok    " if is_good else "FAILED", file, method.name])
			passed += int(is_good)
			failed += int(not is_good)
			errors.messages.clear()
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0 or passed == 0))
