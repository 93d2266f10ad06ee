PRAGMA application_id = 1297437761;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE batches (
	run_id INTEGER NOT NULL, 
	worker INTEGER NOT NULL, 
	last_sequence INTEGER NOT NULL, 
	CONSTRAINT pk_batches PRIMARY KEY (run_id, worker), 
	CONSTRAINT fk_batches_run_id FOREIGN KEY(run_id) REFERENCES runs (id)
);
CREATE TABLE campaign (
	token TEXT NOT NULL, 
	CONSTRAINT pk_campaign PRIMARY KEY (token)
);
INSERT INTO "campaign" VALUES('0a55ceb34867c73369276b4b15312733');
CREATE TABLE corpus (
	id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	operator TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	mutations JSON NOT NULL, 
	seed_passes BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, recipe TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_corpus PRIMARY KEY (id), 
	CONSTRAINT fk_corpus_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value FLOAT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name)
);
CREATE TABLE examples (
	signature_id INTEGER NOT NULL, 
	is_original BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, recipe TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_examples PRIMARY KEY (signature_id, is_original), 
	CONSTRAINT fk_examples_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "examples" VALUES(1,0,'default',X'08083AA7010A460A04646174610A07696E64696365730A077570646174657312066F7574707574220F53636174746572456C656D656E74732A130A09726564756374696F6E2203616464A00103120567726170685A120A0464617461120A0A08080112040A0208015A150A07696E6469636573120A0A08080712040A0208015A150A0775706461746573120A0A08080112040A02080162140A066F7574707574120A0A08080112040A02080142040A001012',X'10032A2A10011A0A080110014A040000803F1A0E080110074A0800000000000000001A0A080110014A0400003041','[]');
INSERT INTO "examples" VALUES(1,1,'default',X'08083A9B010A430A04646174610A07696E64696365730A0775706461746573120179220F53636174746572456C656D656E74732A130A09726564756374696F6E2203616464A001033A001201675A120A0464617461120A0A08080112040A0208035A150A07696E6469636573120A0A08080712040A0208025A150A0775706461746573120A0A08080112040A020802620F0A0179120A0A08080112040A02080342040A001012',X'10032A3E10011A12080310014A0C000080BE0000803E0000403F1A16080210074A10000000000000000001000000000000001A0E080210014A08000080BE0000803E','[]');
INSERT INTO "examples" VALUES(2,0,'default',X'080A3A490A150A05696E70757412066F757470757422044173696E120567726170685A130A05696E707574120A0A08080112040A02080162140A066F7574707574120A0A08080112040A02080142040A001016',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(2,1,'default',X'08083A350A0E0A017812017922044173696E3A001201675A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080112040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
INSERT INTO "examples" VALUES(3,0,'default',X'080A3A490A150A05696E70757412066F75747075742204436F7368120567726170685A130A05696E707574120A0A08080112040A02080162140A066F7574707574120A0A08080112040A02080142040A001016',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(3,1,'default',X'08083A350A0E0A01781201792204436F73683A001201675A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080112040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
INSERT INTO "examples" VALUES(4,0,'default',X'08083AA7010A460A04646174610A07696E64696365730A077570646174657312066F7574707574220F53636174746572456C656D656E74732A130A09726564756374696F6E2203616464A00103120567726170685A120A0464617461120A0A08080112040A0208015A150A07696E6469636573120A0A08080712040A0208015A150A0775706461746573120A0A08080112040A02080162140A066F7574707574120A0A08080112040A02080142040A001012',X'10032A2A10011A0A080110014A040000803F1A0E080110074A0800000000000000001A0A080110014A0400003041','[]');
INSERT INTO "examples" VALUES(4,1,'default',X'08083A9B010A430A04646174610A07696E64696365730A0775706461746573120179220F53636174746572456C656D656E74732A130A09726564756374696F6E2203616464A001033A001201675A120A0464617461120A0A08080112040A0208035A150A07696E6469636573120A0A08080712040A0208025A150A0775706461746573120A0A08080112040A020802620F0A0179120A0A08080112040A02080342040A001012',X'10032A3E10011A12080310014A0C000080BE0000803E0000403F1A16080210074A10000000000000000001000000000000001A0E080210014A08000080BE0000803E','[]');
INSERT INTO "examples" VALUES(5,0,'default',X'080A3A490A150A05696E70757412066F757470757422044173696E120567726170685A130A05696E707574120A0A08080112040A02080162140A066F7574707574120A0A08080112040A02080142040A001016',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(5,1,'default',X'08083A350A0E0A017812017922044173696E3A001201675A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080112040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
INSERT INTO "examples" VALUES(6,0,'default',X'08083A4C0A1C0A04646174610A04646174610A0464617461120373756D220353756D120567726170685A120A0464617461120A0A08080112040A02080162110A0373756D120A0A08080112040A02080142040A001012',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(6,1,'default',X'08083A3A0A130A01610A01610A0161120179220353756D3A001201675A0F0A0161120A0A08080112040A020802620F0A0179120A0A08080112040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
CREATE TABLE exhibits (
	signature_id INTEGER NOT NULL, 
	cells JSON, 
	survey JSON, 
	CONSTRAINT pk_exhibits PRIMARY KEY (signature_id), 
	CONSTRAINT fk_exhibits_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "exhibits" VALUES(1,'{"row_length": 1, "start": 0, "total": 1, "expected": ["12.0"], "actual": ["11.0"], "differs": [true]}','[{"varied": "operator", "value": "Scatter", "fails": false, "otherwise": null}, {"varied": "opset", "value": "16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int32", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int64", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "uint8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "bool", "fails": false, "otherwise": null}, {"varied": "axis", "value": "-1", "fails": true, "otherwise": null}, {"varied": "reduction", "value": "left out", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "none", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "mul", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "max", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "min", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1] [1, 1] [1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] [2] [2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1] [2] [2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] [1] [1]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(2,NULL,'[{"varied": "operator", "value": "Exp", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Log", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sqrt", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Reciprocal", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Erf", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sin", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Cos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Tan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Acos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Cosh", "fails": false, "otherwise": "crash"}, {"varied": "operator", "value": "Tanh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Asinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Acosh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atanh", "fails": false, "otherwise": "compile-error"}, {"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(3,NULL,'[{"varied": "operator", "value": "Exp", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Log", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sqrt", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Reciprocal", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Erf", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sin", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Cos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Tan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Asin", "fails": false, "otherwise": "import-error"}, {"varied": "operator", "value": "Acos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Tanh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Asinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Acosh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atanh", "fails": false, "otherwise": "compile-error"}, {"varied": "opset", "value": "9", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(4,'{"row_length": 1, "start": 0, "total": 1, "expected": ["12.0"], "actual": ["11.0"], "differs": [true]}','[{"varied": "operator", "value": "Scatter", "fails": false, "otherwise": null}, {"varied": "opset", "value": "16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int32", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int64", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "uint8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "bool", "fails": false, "otherwise": null}, {"varied": "axis", "value": "-1", "fails": true, "otherwise": null}, {"varied": "reduction", "value": "left out", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "none", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "mul", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "max", "fails": false, "otherwise": null}, {"varied": "reduction", "value": "min", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1] [1, 1] [1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] [2] [2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1] [2] [2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] [1] [1]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(5,NULL,'[{"varied": "operator", "value": "Exp", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Log", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sqrt", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Reciprocal", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Erf", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sin", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Cos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Tan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Acos", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atan", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Sinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Cosh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Tanh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Asinh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Acosh", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Atanh", "fails": false, "otherwise": "compile-error"}, {"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(6,'{"row_length": 1, "start": 0, "total": 1, "expected": ["3.0"], "actual": ["4.0"], "differs": [true]}','[{"varied": "operator", "value": "Mean", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Max", "fails": false, "otherwise": null}, {"varied": "operator", "value": "Min", "fails": false, "otherwise": null}, {"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "opset", "value": "8", "fails": true, "otherwise": null}, {"varied": "opset", "value": "13", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
CREATE TABLE failing_versions (
	signature_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_failing_versions PRIMARY KEY (signature_id, version), 
	CONSTRAINT fk_failing_versions_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "failing_versions" VALUES(1,18);
INSERT INTO "failing_versions" VALUES(2,22);
INSERT INTO "failing_versions" VALUES(3,22);
INSERT INTO "failing_versions" VALUES(4,18);
INSERT INTO "failing_versions" VALUES(5,22);
INSERT INTO "failing_versions" VALUES(6,13);
CREATE TABLE features (
	tvm_build TEXT NOT NULL, 
	name TEXT NOT NULL, is_held BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_features PRIMARY KEY (tvm_build, name), 
	CONSTRAINT fk_features_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE finding_records (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	status TEXT NOT NULL, 
	url TEXT, 
	duplicate_of INTEGER, 
	folded_into INTEGER, 
	tvm_build TEXT NOT NULL, 
	first_seen DATETIME NOT NULL, 
	CONSTRAINT fk_finding_records_duplicate_of FOREIGN KEY(duplicate_of) REFERENCES finding_records (id), 
	CONSTRAINT fk_finding_records_folded_into FOREIGN KEY(folded_into) REFERENCES finding_records (id), 
	CONSTRAINT fk_finding_records_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "finding_records" VALUES(1,'reported','https://github.com/apache/tvm/issues/1',NULL,NULL,'461a038a9640','2027-01-01 00:19:56.791323');
INSERT INTO "finding_records" VALUES(2,'new',NULL,NULL,NULL,'461a038a9640','2027-01-01 00:20:00.904849');
INSERT INTO "finding_records" VALUES(3,'fixed',NULL,NULL,NULL,'461a038a9640','2027-01-01 00:20:03.586405');
INSERT INTO "finding_records" VALUES(4,'new',NULL,NULL,NULL,'d9f348a820f8','2027-01-01 00:20:14.480378');
INSERT INTO "finding_records" VALUES(5,'reported','https://github.com/apache/tvm/issues/2',NULL,NULL,'d9f348a820f8','2027-01-01 00:20:18.450575');
INSERT INTO "finding_records" VALUES(6,'new',NULL,NULL,NULL,'d9f348a820f8','2027-01-01 00:20:20.788096');
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	tvm_build TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	pipeline TEXT, 
	model BLOB, 
	inputs BLOB, recipe TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT fk_incidents_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE marks (
	id INTEGER NOT NULL, 
	finding_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	url TEXT, 
	duplicate_of INTEGER, 
	note TEXT, 
	CONSTRAINT pk_marks PRIMARY KEY (id), 
	CONSTRAINT fk_marks_duplicate_of FOREIGN KEY(duplicate_of) REFERENCES finding_records (id), 
	CONSTRAINT fk_marks_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id)
);
INSERT INTO "marks" VALUES(1,1,'2027-01-01 00:20:05.805579','reported','https://github.com/apache/tvm/issues/1',NULL,'filed');
INSERT INTO "marks" VALUES(2,5,'2027-01-01 00:20:22.458123','reported','https://github.com/apache/tvm/issues/2',NULL,NULL);
INSERT INTO "marks" VALUES(3,3,'2027-01-01 00:20:30.450863','fixed',NULL,NULL,'by recheck on TVM 0.27.0.post1');
CREATE TABLE merged_hits (
	signature_id INTEGER NOT NULL, 
	campaign TEXT NOT NULL, 
	hits INTEGER NOT NULL, 
	CONSTRAINT pk_merged_hits PRIMARY KEY (signature_id, campaign), 
	CONSTRAINT fk_merged_hits_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
CREATE TABLE reachable (
	tvm_build TEXT NOT NULL, 
	statements INTEGER NOT NULL, 
	statements_run_on_import INTEGER NOT NULL, 
	versions JSON NOT NULL, 
	CONSTRAINT pk_reachable PRIMARY KEY (tvm_build), 
	CONSTRAINT fk_reachable_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE replays (
	finding_id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	symptom TEXT, 
	is_same_failure BOOLEAN NOT NULL, 
	CONSTRAINT pk_replays PRIMARY KEY (finding_id, tvm_build), 
	CONSTRAINT fk_replays_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id), 
	CONSTRAINT fk_replays_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "replays" VALUES(1,'461a038a9640','wrong-value',1);
INSERT INTO "replays" VALUES(2,'461a038a9640','import-error',1);
INSERT INTO "replays" VALUES(3,'461a038a9640','crash',1);
INSERT INTO "replays" VALUES(4,'d9f348a820f8','wrong-value',1);
INSERT INTO "replays" VALUES(5,'d9f348a820f8','import-error',1);
INSERT INTO "replays" VALUES(6,'d9f348a820f8','wrong-value',1);
INSERT INTO "replays" VALUES(1,'052cde0f09de','import-error',0);
INSERT INTO "replays" VALUES(3,'052cde0f09de',NULL,0);
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	workers INTEGER NOT NULL, 
	started DATETIME NOT NULL, 
	updated DATETIME NOT NULL, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT fk_runs_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE samples (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	workers INTEGER NOT NULL, 
	tests INTEGER NOT NULL, 
	findings INTEGER NOT NULL, 
	bugs INTEGER NOT NULL, 
	seconds FLOAT NOT NULL, 
	cpu_seconds FLOAT NOT NULL, 
	statements FLOAT NOT NULL, 
	versions FLOAT NOT NULL, 
	CONSTRAINT pk_samples PRIMARY KEY (id)
);
CREATE TABLE signatures (
	id INTEGER NOT NULL, 
	finding_id INTEGER NOT NULL, 
	is_lead BOOLEAN NOT NULL, 
	hits INTEGER NOT NULL, 
	audited_hits INTEGER NOT NULL, 
	last_seen DATETIME NOT NULL, 
	operator TEXT NOT NULL, 
	symptom TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	condition_keys JSON NOT NULL, 
	conditions JSON NOT NULL, 
	operators JSON NOT NULL, 
	title TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	message TEXT, 
	expected TEXT, 
	actual TEXT, 
	source TEXT, 
	raised_at TEXT, 
	compiler_pass TEXT, 
	is_shrunk BOOLEAN NOT NULL, 
	cpu TEXT NOT NULL, 
	onnxruntime TEXT NOT NULL, 
	mutagraph TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	mutations JSON NOT NULL, 
	seed_passes BOOLEAN NOT NULL, recipe TEXT DEFAULT '[]' NOT NULL, culprit TEXT, place JSON, cause TEXT, 
	CONSTRAINT pk_signatures PRIMARY KEY (id), 
	CONSTRAINT fk_signatures_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id)
);
INSERT INTO "signatures" VALUES(1,1,1,2,1,'2027-01-01 00:20:05.618068','ScatterElements','wrong-value','bug','','["reduction=add"]','["reduction=add"]','["ScatterElements"]','ScatterElements ignores reduction=add','The result is defined and stable, but TVM''s output ''output'' has 1 of 1 values wrong: [11.0], expected [12.0]; the reference agrees with ONNX Runtime.','default','run',NULL,'float32[1] [12.0]','float32[1] [11.0]','python/tvm/relax/frontend/onnx/onnx_frontend.py:1573',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','scatter.onnxtxt','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "_get_onnx_reduction", "line": 1573, "why": "The model imports to the same Relax with reduction and without it.", "candidates": [], "excerpt": "  1570 if reduction not in valid_reductions:\n  1571     raise ValueError(f\"Only {valid_reductions} reductions are supported, but got {reduction}\")\n  1572\n> 1573 return reduction"}','bug | _get_onnx_reduction | ignores | reduction');
INSERT INTO "signatures" VALUES(2,2,1,1,1,'2027-01-01 00:20:00.910927','Asin','import-error','bug','python/tvm/relax/frontend/onnx/onnx_frontend.py:6828 KeyError','[]','[]','["Asin"]','Asin fails to import: KeyError','The model is valid and ONNX Runtime runs it, but TVM fails at the import stage: KeyError: ''branch''','default','import','KeyError: ''branch''',NULL,NULL,'python/tvm/relax/frontend/onnx/onnx_frontend.py:6828',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','asin.onnxtxt','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "_read_a_missing_attribute", "line": 6828, "why": "This line raises, and the node''s operands are as they should be.", "candidates": ["_read_a_missing_attribute", "_plant.plant.get_converter"], "excerpt": "  6827 def _read_a_missing_attribute(healthy, bb, inputs, attr, params):\n> 6828     return attr[\"branch\"]"}','bug | _read_a_missing_attribute | return attr["branch"] | KeyError: …');
INSERT INTO "signatures" VALUES(3,3,1,1,1,'2027-01-01 00:20:03.587618','Cosh','crash','bug','import','[]','[]','["Cosh"]','Cosh crashes at the import stage','The model is valid and ONNX Runtime runs it, but TVM crashes at the import stage: SIGSEGV','default','import','SIGSEGV',NULL,NULL,'python/tvm/relax/frontend/onnx/onnx_frontend.py:6807',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','cosh.onnxtxt','[]',0,'[]',NULL,'{"layer": null, "file": null, "function": null, "line": null, "why": "The evidence does not tell where the fault is.", "candidates": [], "excerpt": ""}','bug | Cosh | result');
INSERT INTO "signatures" VALUES(4,4,1,1,1,'2027-01-01 00:20:14.492649','ScatterElements','wrong-value','bug','','["reduction=add"]','["reduction=add"]','["ScatterElements"]','ScatterElements ignores reduction=add','The result is defined and stable, but TVM''s output ''output'' has 1 of 1 values wrong: [11.0], expected [12.0]; the reference agrees with ONNX Runtime.','default','run',NULL,'float32[1] [12.0]','float32[1] [11.0]','python/tvm/relax/frontend/onnx/onnx_frontend.py:1573',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','scatter.onnxtxt','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "_get_onnx_reduction", "line": 1573, "why": "The model imports to the same Relax with reduction and without it.", "candidates": [], "excerpt": "  1570 if reduction not in valid_reductions:\n  1571     raise ValueError(f\"Only {valid_reductions} reductions are supported, but got {reduction}\")\n  1572\n> 1573 return reduction"}','bug | _get_onnx_reduction | ignores | reduction');
INSERT INTO "signatures" VALUES(5,5,1,3,1,'2027-01-01 00:20:22.228267','Asin','import-error','bug','python/tvm/relax/frontend/onnx/onnx_frontend.py:6830 KeyError','[]','[]','["Asin"]','Asin fails to import: KeyError','The model is valid and ONNX Runtime runs it, but TVM fails at the import stage: KeyError: ''branch''','default','import','KeyError: ''branch''',NULL,NULL,'python/tvm/relax/frontend/onnx/onnx_frontend.py:6830',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','asin.onnxtxt','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "_read_a_missing_attribute", "line": 6830, "why": "This line raises, and the node''s operands are as they should be.", "candidates": ["_read_a_missing_attribute", "_plant.plant.get_converter"], "excerpt": "  6829 def _read_a_missing_attribute(healthy, bb, inputs, attr, params):\n> 6830     return attr[\"branch\"]"}','bug | _read_a_missing_attribute | return attr["branch"] | KeyError: …');
INSERT INTO "signatures" VALUES(6,6,1,1,1,'2027-01-01 00:20:20.794997','Sum','wrong-value','bug','','["repeated operand"]','["a repeated operand"]','["Sum"]','Sum gives wrong values with a repeated operand','The result is defined and stable, but TVM''s output ''sum'' has 1 of 1 values wrong: [4.0], expected [3.0]; the reference agrees with ONNX Runtime.','default','run',NULL,'float32[1] [3.0]','float32[1] [4.0]','python/tvm/relax/frontend/onnx/onnx_frontend.py:6820',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+a4f5d2ac','sum.onnxtxt','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "_double_repeats", "line": 6820, "why": "Each Relax call computes what it means, so the converter has chosen the wrong ones.", "candidates": [], "excerpt": "  6817 def _double_repeats(healthy, bb, inputs, attr, params):\n  6818     if len(inputs) < 3 or not all(x.same_as(inputs[0]) for x in inputs):\n  6819         return healthy(bb, inputs, attr, params)\n> 6820     total = inputs[0]\n  6821     for _ in range(len(inputs) - 1):\n  6822         total = bb.normalize(relax.op.add(total, total))\n  6823     return total"}','bug | _double_repeats | result | repeated operand');
CREATE TABLE surveyed_versions (
	signature_id INTEGER NOT NULL, 
	operator TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_surveyed_versions PRIMARY KEY (signature_id, operator, version), 
	CONSTRAINT fk_surveyed_versions_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "surveyed_versions" VALUES(1,'ScatterElements',16);
INSERT INTO "surveyed_versions" VALUES(2,'Asin',7);
INSERT INTO "surveyed_versions" VALUES(3,'Cosh',9);
INSERT INTO "surveyed_versions" VALUES(4,'ScatterElements',16);
INSERT INTO "surveyed_versions" VALUES(5,'Asin',7);
INSERT INTO "surveyed_versions" VALUES(6,'Sum',6);
INSERT INTO "surveyed_versions" VALUES(6,'Sum',13);
INSERT INTO "surveyed_versions" VALUES(6,'Sum',8);
CREATE TABLE suspects (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	tvm_build TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	symptom TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	purpose TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	seed TEXT NOT NULL, 
	mutations JSON NOT NULL, 
	seed_passes BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, variety TEXT DEFAULT '' NOT NULL, recipe TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT fk_suspects_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
CREATE TABLE tvm_builds (
	build TEXT NOT NULL, 
	version TEXT NOT NULL, 
	llvm TEXT NOT NULL, 
	onnx TEXT NOT NULL, 
	python TEXT NOT NULL, 
	system TEXT NOT NULL, 
	first_seen DATETIME NOT NULL, ffi TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT pk_tvm_builds PRIMARY KEY (build)
);
INSERT INTO "tvm_builds" VALUES('461a038a9640','0.27.0.post1','22','1.24.0','3.11.7','linux x86_64','2027-01-01 00:19:56.765879','0.1.16');
INSERT INTO "tvm_builds" VALUES('d9f348a820f8','0.27.0.post1','22','1.24.0','3.11.7','linux x86_64','2027-01-01 00:20:14.463682','0.1.16');
INSERT INTO "tvm_builds" VALUES('052cde0f09de','0.27.0.post1','22','1.24.0','3.11.7','linux x86_64','2027-01-01 00:20:28.739175','0.1.16');
CREATE TABLE upstream_cases (
	tvm_build TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	catalogue TEXT NOT NULL, 
	cause TEXT, 
	links JSON NOT NULL, 
	CONSTRAINT pk_upstream_cases PRIMARY KEY (tvm_build, digest), 
	CONSTRAINT fk_upstream_cases_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "upstream_cases" VALUES('461a038a9640','b1f7deb0df509294862c','','bug | relax.scatter_elements | result | shapes','[{"url": "https://github.com/apache/tvm/issues/20182", "state": "fixed", "relation": "follow-up", "about": "ScatterElements writes the wrong cells where the indices are smaller than the data"}, {"url": "https://github.com/apache/tvm/pull/20187", "state": "fixed", "relation": "follow-up", "about": "ScatterElements writes the wrong cells where the indices are smaller than the data"}]');
INSERT INTO "upstream_cases" VALUES('461a038a9640','ca435cec7f0ee6b762a5','',NULL,'[{"url": "https://github.com/apache/tvm/issues/20182", "state": "fixed", "relation": "same", "about": "Scatter writes the wrong cells where the indices are smaller than the data"}, {"url": "https://github.com/apache/tvm/pull/20187", "state": "fixed", "relation": "same", "about": "Scatter writes the wrong cells where the indices are smaller than the data"}]');
INSERT INTO "upstream_cases" VALUES('461a038a9640','6e76cbc0a0a67ff85b72','','bug | _get_onnx_reduction | ignores | reduction','[{"url": "https://github.com/apache/tvm/issues/19564", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}, {"url": "https://github.com/apache/tvm/issues/19435", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}, {"url": "https://github.com/apache/tvm/pull/19527", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}]');
INSERT INTO "upstream_cases" VALUES('461a038a9640','221a21614c3fb14b980b','','bug | CodeGenLLVM::CreateIntrinsic | dtype=float16','[{"url": "https://github.com/apache/tvm/issues/17487", "state": "open", "relation": "same", "about": "Atan does not compile for float16"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','b1f7deb0df509294862c','','bug | relax.scatter_elements | result | shapes','[{"url": "https://github.com/apache/tvm/issues/20182", "state": "fixed", "relation": "follow-up", "about": "ScatterElements writes the wrong cells where the indices are smaller than the data"}, {"url": "https://github.com/apache/tvm/pull/20187", "state": "fixed", "relation": "follow-up", "about": "ScatterElements writes the wrong cells where the indices are smaller than the data"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','ca435cec7f0ee6b762a5','',NULL,'[{"url": "https://github.com/apache/tvm/issues/20182", "state": "fixed", "relation": "same", "about": "Scatter writes the wrong cells where the indices are smaller than the data"}, {"url": "https://github.com/apache/tvm/pull/20187", "state": "fixed", "relation": "same", "about": "Scatter writes the wrong cells where the indices are smaller than the data"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','6e76cbc0a0a67ff85b72','','bug | _get_onnx_reduction | ignores | reduction','[{"url": "https://github.com/apache/tvm/issues/19564", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}, {"url": "https://github.com/apache/tvm/issues/19435", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}, {"url": "https://github.com/apache/tvm/pull/19527", "state": "fixed", "relation": "same", "about": "ScatterElements ignores its reduction"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','221a21614c3fb14b980b','','bug | CodeGenLLVM::CreateIntrinsic | dtype=float16','[{"url": "https://github.com/apache/tvm/issues/17487", "state": "open", "relation": "same", "about": "Atan does not compile for float16"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','febd3a4d182087fbe266','','unsupported | _broadcast_shape_dims | raise ValueError(f"Cannot broadcast symbolic dimension {expr_val} with non-1 constant {const_val}: "','[{"url": "https://github.com/apache/tvm/pull/20218", "state": "intended", "relation": "same", "about": "Min and Max refuse to broadcast a symbolic dim against a fixed one"}, {"url": "https://github.com/apache/tvm/issues/20175", "state": "fixed", "relation": "related", "about": "Min and Max refuse to broadcast a symbolic dim against a fixed one"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','f0e0ae5d7e32bc318bdf','','unspecified | how NaN is ordered | how NaN is ordered','[{"url": "https://github.com/apache/tvm/issues/19540", "state": "open", "relation": "same", "about": "Min and ArgMin drop NaN"}, {"url": "https://github.com/apache/tvm/issues/19668", "state": "open", "relation": "same", "about": "Min and ArgMin drop NaN"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','6bf24e4b489735c81b81','',NULL,'[{"url": "https://github.com/apache/tvm/issues/20175", "state": "fixed", "relation": "same", "about": "Min and Max cannot take a symbolic dim"}, {"url": "https://github.com/apache/tvm/pull/20218", "state": "fixed", "relation": "same", "about": "Min and Max cannot take a symbolic dim"}]');
INSERT INTO "upstream_cases" VALUES('d9f348a820f8','53e614590f8bf7f9917d','',NULL,'[{"url": "https://github.com/apache/tvm/issues/20117", "state": "fixed", "relation": "same", "about": "Min, Max, Sum and Mean of constants take the second for an axis"}, {"url": "https://github.com/apache/tvm/issues/20146", "state": "fixed", "relation": "same", "about": "Min, Max, Sum and Mean of constants take the second for an axis"}, {"url": "https://github.com/apache/tvm/pull/20119", "state": "fixed", "relation": "same", "about": "Min, Max, Sum and Mean of constants take the second for an axis"}, {"url": "https://github.com/apache/tvm/pull/20147", "state": "fixed", "relation": "same", "about": "Min, Max, Sum and Mean of constants take the second for an axis"}]');
CREATE INDEX ix_corpus_operator ON corpus (operator);
CREATE INDEX ix_finding_records_folded_into ON finding_records (folded_into);
CREATE INDEX ix_finding_records_status ON finding_records (status);
CREATE INDEX ix_suspects_key ON suspects ("key");
CREATE INDEX ix_marks_finding_id ON marks (finding_id);
CREATE INDEX ix_signatures_brief ON signatures (finding_id, is_lead, verdict, symptom, operator, hits, seed_passes, last_seen, condition_keys, mutations);
CREATE VIEW progress AS
SELECT datetime(at) AS at, seconds, cpu_seconds, workers, tests, findings, bugs,
       statements, versions
FROM samples;
CREATE INDEX ix_suspects_line ON suspects (tvm_build, attempts, priority);
CREATE VIEW findings AS
WITH parts AS NOT MATERIALIZED (
    SELECT member.id, member.folded_into, part.operator, part.hits, part.last_seen
    FROM finding_records member JOIN signatures part ON part.finding_id = member.id
)
SELECT f.id, s.title, s.verdict, s.symptom, s.operator, s.operators,
       (SELECT json_group_array(DISTINCT operator) FROM parts
        WHERE id = f.id OR folded_into = f.id) AS affects,
       s.conditions, s.message, s.pipeline, f.status,
       (SELECT sum(hits) FROM parts WHERE id = f.id OR folded_into = f.id) AS hits,
       f.url, f.duplicate_of, s.reason, s.stage, s.source, s.seed, s.mutations, s.seed_passes,
       t.version AS tvm, f.tvm_build, s.onnxruntime, s.mutagraph, s.cpu,
       datetime(f.first_seen) AS first_seen,
       (SELECT datetime(max(last_seen)) FROM parts
        WHERE id = f.id OR folded_into = f.id) AS last_seen,
       s.culprit, s.recipe, json_extract(s.place, '$.layer') AS layer,
       json_extract(s.place, '$.file') AS file, json_extract(s.place, '$.function') AS function,
       json_extract(s.place, '$.line') AS line
FROM finding_records f
JOIN signatures s ON s.finding_id = f.id AND s.is_lead
JOIN tvm_builds t ON t.build = f.tvm_build;
CREATE INDEX ix_signatures_cause ON signatures (cause);
CREATE VIEW operators AS
WITH latest AS (
    SELECT coalesce((SELECT tvm_build FROM runs ORDER BY id DESC LIMIT 1),
                    (SELECT tvm_build FROM finding_records ORDER BY id DESC LIMIT 1))
),
failing AS (
    SELECT coalesce(v.operator, s.operator) || '-' || v.version AS name,
           count(DISTINCT f.id) AS findings
    FROM (SELECT signature_id, NULL AS operator, version FROM failing_versions
          UNION ALL SELECT signature_id, operator, version FROM surveyed_versions) v
    JOIN signatures s ON s.id = v.signature_id
    JOIN finding_records member ON member.id = s.finding_id
    JOIN finding_records f ON f.id = coalesce(member.folded_into, member.id)
    JOIN signatures lead ON lead.finding_id = f.id AND lead.is_lead AND lead.verdict = 'bug'
    WHERE f.status != 'dismissed' AND f.tvm_build IN latest
    GROUP BY name
),
goal AS (
    SELECT value AS name FROM reachable, json_each(reachable.versions) WHERE tvm_build IN latest
    UNION SELECT name FROM failing
)
SELECT substr(goal.name, 1, instr(goal.name, '-') - 1) AS operator,
       CAST(substr(goal.name, instr(goal.name, '-') + 1) AS INTEGER) AS version,
       CASE WHEN failing.findings THEN 'failing'
            WHEN features.name IS NOT NULL THEN 'passing'
            ELSE 'unreached' END AS state,
       coalesce(failing.findings, 0) AS findings
FROM goal
LEFT JOIN features ON features.tvm_build IN latest AND features.name = 'version ' || goal.name
LEFT JOIN failing ON failing.name = goal.name;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('finding_records',6);
COMMIT;
