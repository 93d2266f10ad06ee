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
INSERT INTO "batches" VALUES(1,0,8);
CREATE TABLE campaign (
	token TEXT NOT NULL, 
	CONSTRAINT pk_campaign PRIMARY KEY (token)
);
INSERT INTO "campaign" VALUES('08427517c69e3295792695552305205b');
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
INSERT INTO "corpus" VALUES(1,'aed08c230b0b','IsInf','isinf.onnxtxt','["append_node"]',1,'default',X'08083A610A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A001020A0D0A017912036E6F7422034E6F74120567726170685A0F0A0178120A0A08080112040A02080262110A036E6F74120A0A08080912040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
INSERT INTO "corpus" VALUES(2,'aed08c230b0b','IsInf','isinf.onnxtxt','["append_node", "drop_leading_dims", "append_node"]',1,'default',X'08083A790A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A001020A0D0A017912036E6F7422034E6F740A130A0278310A036E6F741203616E642203416E64120567726170682A091009420278314A01005A0B0A017812060A0408011200620D0A03616E6412060A040809120042040A001012',X'10032A0C10011A0810014A040000803E','[]');
INSERT INTO "corpus" VALUES(3,'aed08c230b0b','Not','isinf.onnxtxt','["append_node", "drop_leading_dims", "append_node", "fresh_input", "append_node", "prepend_node", "special_constant"]',1,'fused',X'08083A570A271208636F6E7374616E742208436F6E7374616E742A110A0576616C75652A0510094A0101A001040A150A08636F6E7374616E7412046E6F743122034E6F7412056772617068620E0A046E6F743112060A040809120042040A001012',X'10032A021001','[]');
INSERT INTO "corpus" VALUES(4,'aed08c230b0b','IsInf','isinf.onnxtxt','["flip_setting", "prepend_node"]',1,'fused',X'08083A610A0D0A017812036E656722034E65670A270A036E656712017922054973496E662A160A0F6465746563745F706F7369746976651801A00102120567726170685A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080912040A02080242040A001012',X'10032A1210011A0E080210014A080000803E000080BE','[]');
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value FLOAT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('cpu driver',3.399269397);
INSERT INTO "counters" VALUES('seconds',5.86176947599960840307e+00);
INSERT INTO "counters" VALUES('tests',15.0);
INSERT INTO "counters" VALUES('failures',2.0);
INSERT INTO "counters" VALUES('tests sweep',2.0);
INSERT INTO "counters" VALUES('paid sweep',0.0);
INSERT INTO "counters" VALUES('proposed append_node',3.0);
INSERT INTO "counters" VALUES('valid append_node',3.0);
INSERT INTO "counters" VALUES('tests append_node',3.0);
INSERT INTO "counters" VALUES('paid append_node',2.0);
INSERT INTO "counters" VALUES('proposed drop_leading_dims',1.0);
INSERT INTO "counters" VALUES('valid drop_leading_dims',1.0);
INSERT INTO "counters" VALUES('tests drop_leading_dims',1.0);
INSERT INTO "counters" VALUES('paid drop_leading_dims',0.0);
INSERT INTO "counters" VALUES('proposed fresh_input',1.0);
INSERT INTO "counters" VALUES('valid fresh_input',1.0);
INSERT INTO "counters" VALUES('proposed prepend_node',2.0);
INSERT INTO "counters" VALUES('proposed special_constant',2.0);
INSERT INTO "counters" VALUES('valid prepend_node',2.0);
INSERT INTO "counters" VALUES('valid special_constant',2.0);
INSERT INTO "counters" VALUES('tests prepend_node',2.0);
INSERT INTO "counters" VALUES('paid prepend_node',2.0);
INSERT INTO "counters" VALUES('tests special_constant',2.0);
INSERT INTO "counters" VALUES('paid special_constant',1.0);
INSERT INTO "counters" VALUES('proposed flip_settings',1.0);
INSERT INTO "counters" VALUES('valid flip_settings',1.0);
INSERT INTO "counters" VALUES('tests flip_settings',1.0);
INSERT INTO "counters" VALUES('paid flip_settings',0.0);
INSERT INTO "counters" VALUES('proposed special_input',1.0);
INSERT INTO "counters" VALUES('valid special_input',1.0);
INSERT INTO "counters" VALUES('proposed flip_setting',3.0);
INSERT INTO "counters" VALUES('valid flip_setting',3.0);
INSERT INTO "counters" VALUES('tests flip_setting',3.0);
INSERT INTO "counters" VALUES('paid flip_setting',2.0);
INSERT INTO "counters" VALUES('proposed drop_optional',1.0);
INSERT INTO "counters" VALUES('valid drop_optional',1.0);
INSERT INTO "counters" VALUES('tests drop_optional',1.0);
INSERT INTO "counters" VALUES('paid drop_optional',0.0);
INSERT INTO "counters" VALUES('proposed operand_from_shape',1.0);
INSERT INTO "counters" VALUES('valid operand_from_shape',1.0);
INSERT INTO "counters" VALUES('tests operand_from_shape',1.0);
INSERT INTO "counters" VALUES('paid operand_from_shape',1.0);
INSERT INTO "counters" VALUES('proposed add_leading_dim',1.0);
INSERT INTO "counters" VALUES('valid add_leading_dim',1.0);
INSERT INTO "counters" VALUES('tests add_leading_dim',1.0);
INSERT INTO "counters" VALUES('paid add_leading_dim',0.0);
INSERT INTO "counters" VALUES('program lookups',286.0);
INSERT INTO "counters" VALUES('program misses',101.0);
INSERT INTO "counters" VALUES('kernel lookups',338.0);
INSERT INTO "counters" VALUES('kernel misses',56.0);
INSERT INTO "counters" VALUES('code bytes',209088.0);
INSERT INTO "counters" VALUES('cpu other',5.12482039199999661605e+00);
INSERT INTO "counters" VALUES('cpu mutation',1.86816208599999544759e+00);
INSERT INTO "counters" VALUES('cpu fast path',1.96810636000001260015e-01);
INSERT INTO "counters" VALUES('cpu matching',2.4433532500000332277e-01);
INSERT INTO "counters" VALUES('cpu triage',5.0484821160000024065e+00);
CREATE TABLE examples (
	signature_id INTEGER NOT NULL, 
	is_original BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, recipe TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_examples PRIMARY KEY (signature_id, is_original), 
	CONSTRAINT fk_examples_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "examples" VALUES(1,0,'default',X'08093A500A250A015812015922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0F0A0158120A0A08080112040A020801620F0A0159120A0A08080912040A02080142040A001014',X'10032A0E10011A0A080110014A040000807F','[]');
INSERT INTO "examples" VALUES(1,1,'default',X'08083A500A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080912040A02080242040A001012',X'10032A1210011A0E080210014A08000080FF0000807F','[]');
INSERT INTO "examples" VALUES(2,0,'default',X'080E3A96010A100A0464617461120174220553686170650A180A01740A07696E64696365731202743222064761746865720A190A027432120274332204436173742A090A02746F1801A001020A0E0A02743312015922054973496E66120567726170682A1510074207696E64696365734A0800000000000000005A120A0464617461120A0A08080112040A020801620B0A015912060A040809120042040A00101C',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(2,1,'default',X'08083ABE010A140A046C696B6512057368617065220553686170650A1A0A0573686170650A0163120667617468657222064761746865720A1F0A066761746865721204636173742204436173742A090A02746F1801A001020A280A046361737412017922054973496E662A160A0F6465746563745F6E656761746976651800A00102120567726170682A0F10074201634A08FEFFFFFFFFFFFFFF5A1A0A046C696B6512120A100801120C0A0412026E310A0412026E32620B0A017912060A040809120042040A001012',X'10032A1410011A100801080210014A080000803F00000040','[]');
INSERT INTO "examples" VALUES(3,0,'default',X'080E3A8F010A100A0464617461120174220553686170650A180A01740A07696E64696365731202743222064761746865720A1D0A02743212066F75747075742204436173742A090A02746F1801A00102120567726170682A1510074207696E64696365734A0800000000000000005A120A0464617461120A0A08080112040A02080162100A066F757470757412060A040801120042040A00101C',X'10032A0E10011A0A080110014A040000803F','[]');
INSERT INTO "examples" VALUES(3,1,'default',X'08083A97010A140A046C696B6512057368617065220553686170650A1A0A0573686170650A0163120667617468657222064761746865720A1F0A066761746865721204636173742204436173742A090A02746F1801A00102120567726170682A0F10074201634A08FEFFFFFFFFFFFFFF5A1A0A046C696B6512120A100801120C0A0412026E310A0412026E32620E0A046361737412060A040801120042040A001012',X'10032A1410011A100801080210014A080000803F00000040','[]');
INSERT INTO "examples" VALUES(4,0,'default',X'08083A7C0A0E0A01410A014212017422034164640A120A0241320A017412015922064D61744D756C120567726170685A130A0141120E0A0C080112080A0208020A0208015A0F0A0142120A0A08080112040A0208025A140A024132120E0A0C080112080A0208020A02080262130A0159120E0A0C080112080A0208020A02080242040A001012',X'10032A3E10011A100802080110014A080000803F000000401A0E080210014A0800003041000040411A180802080210014A100000A8410000B0410000B8410000C041','[{"step": "ExpandMatmulOfSum", "options": {}}]');
INSERT INTO "examples" VALUES(4,1,'default',X'08083A7A0A100A01610A016212017322034164643A000A130A01780A017312017922064D61744D756C3A001201675A130A0178120E0A0C080112080A0208030A0208035A130A0161120E0A0C080112080A0208030A0208035A0F0A0162120A0A08080112040A02080362130A0179120E0A0C080112080A0208030A02080342040A001012',X'10032A7210011A2C0803080310014A24000060BF0000603F000020BF0000003E0000203F0000903F0000C03E0000C0BE000000BE1A2C0803080310014A24000020BF000090BF0000603F000000BE0000C03E0000203F000060BF0000C0BE0000003E1A12080310014A0C000080BE0000403F0000803E','[{"step": "ExpandMatmulOfSum", "options": {}}]');
INSERT INTO "examples" VALUES(5,0,'default',X'080A3A81010A2D0A01580A0157120159220D436F6E765472616E73706F73652A130A0C6F75747075745F73686170654001A00107120567726170685A170A015812120A100801120C0A0208010A0208010A0208015A170A015712120A100801120C0A0208010A0208010A02080262170A015912120A100801120C0A0208010A0208010A02080142040A001016',X'10032A2610011A0E08010801080110014A040000803F1A1208010801080210014A080000304100004041','[]');
INSERT INTO "examples" VALUES(5,1,'default',X'08083A7F0A2F0A01780A0177120179220D436F6E765472616E73706F73652A130A0C6F75747075745F73686170654001A001073A001201675A170A017812120A100801120C0A0208010A0208010A0208015A170A017712120A100801120C0A0208010A0208010A02080262170A017912120A100801120C0A0208010A0208010A02080142040A001012',X'10032A2610011A0E08010801080110014A040000803E1A1208010801080210014A08000080BE0000803E','[]');
CREATE TABLE exhibits (
	signature_id INTEGER NOT NULL, 
	cells JSON, 
	survey JSON, 
	CONSTRAINT pk_exhibits PRIMARY KEY (signature_id), 
	CONSTRAINT fk_exhibits_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "exhibits" VALUES(1,'{"row_length": 1, "start": 0, "total": 1, "expected": ["False"], "actual": ["True"], "differs": [true]}','[{"varied": "operator", "value": "IsNaN", "fails": false, "otherwise": null}, {"varied": "opset", "value": "10", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "detect_negative", "value": "0", "fails": true, "otherwise": null}, {"varied": "detect_positive", "value": "1", "fails": false, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(2,NULL,'[{"varied": "operator", "value": "IsNaN", "fails": true, "otherwise": null}, {"varied": "opset", "value": "10", "fails": true, "otherwise": null}, {"varied": "opset", "value": "11", "fails": true, "otherwise": null}, {"varied": "opset", "value": "13", "fails": true, "otherwise": null}, {"varied": "opset", "value": "15", "fails": true, "otherwise": null}, {"varied": "opset", "value": "19", "fails": true, "otherwise": null}, {"varied": "opset", "value": "20", "fails": true, "otherwise": null}, {"varied": "opset", "value": "21", "fails": true, "otherwise": null}, {"varied": "opset", "value": "23", "fails": true, "otherwise": null}, {"varied": "opset", "value": "24", "fails": true, "otherwise": null}, {"varied": "opset", "value": "25", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "axis", "value": "-1", "fails": true, "otherwise": null}, {"varied": "detect_negative", "value": "0", "fails": true, "otherwise": null}, {"varied": "detect_positive", "value": "0", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1] []", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] []", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "keep-params", "fails": false, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(3,NULL,'[{"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "opset", "value": "9", "fails": true, "otherwise": null}, {"varied": "opset", "value": "11", "fails": true, "otherwise": null}, {"varied": "opset", "value": "13", "fails": true, "otherwise": null}, {"varied": "opset", "value": "15", "fails": true, "otherwise": null}, {"varied": "opset", "value": "19", "fails": true, "otherwise": null}, {"varied": "opset", "value": "21", "fails": true, "otherwise": null}, {"varied": "opset", "value": "23", "fails": true, "otherwise": null}, {"varied": "opset", "value": "24", "fails": true, "otherwise": null}, {"varied": "opset", "value": "25", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": false, "otherwise": null}, {"varied": "dtype", "value": "int8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int32", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int64", "fails": false, "otherwise": null}, {"varied": "dtype", "value": "uint8", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "bool", "fails": true, "otherwise": null}, {"varied": "axis", "value": "-1", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1] []", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2] []", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "keep-params", "fails": false, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(4,'{"row_length": 2, "start": 0, "total": 4, "expected": ["538.0", "581.0", "588.0", "635.0"], "actual": ["560.0", "606.0", "566.0", "612.0"], "differs": [true, true, true, true]}','[{"varied": "operator", "value": "Gemm", "fails": true, "otherwise": null}, {"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "opset", "value": "9", "fails": true, "otherwise": null}, {"varied": "opset", "value": "13", "fails": true, "otherwise": null}, {"varied": "opset", "value": "14", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int32", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "int64", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 2, 1] [2] [1, 2, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1] [2] [2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[2] [] [2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[3, 1] [3] [3, 3]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1] [1] [1, 1]", "fails": false, "otherwise": null}, {"varied": "shapes", "value": "[2, 1] [3] [3, 2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[2, 1] [1] [1, 2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[3, 1] [2] [2, 3]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[1, 1] [2] [2, 1]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[2, 1] [3] [2, 2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[2, 1] [1] [2, 2]", "fails": false, "otherwise": "compile-error"}, {"varied": "shapes", "value": "[2, 1] [2] [3, 2]", "fails": true, "otherwise": null}, {"varied": "step left out", "value": "ExpandMatmulOfSum", "fails": false, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(5,NULL,'[{"varied": "opset", "value": "7", "fails": true, "otherwise": null}, {"varied": "opset", "value": "11", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "auto_pad", "value": "SAME_UPPER", "fails": false, "otherwise": null}, {"varied": "auto_pad", "value": "SAME_LOWER", "fails": false, "otherwise": null}, {"varied": "auto_pad", "value": "VALID", "fails": true, "otherwise": null}, {"varied": "output_shape", "value": "left out", "fails": false, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 1, 1] [1, 1, 2, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2, 2, 2] [2, 2, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2, 1, 1] [1, 2, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 2, 1] [2, 1, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 2] [1, 2, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2, 1, 1] [1, 1, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 2] [1, 1, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 1] [1, 2, 2]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 1] [1, 1, 3]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[1, 1, 1] [1, 1, 1]", "fails": false, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
CREATE TABLE failing_versions (
	signature_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_failing_versions PRIMARY KEY (signature_id, version), 
	CONSTRAINT fk_failing_versions_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "failing_versions" VALUES(1,20);
INSERT INTO "failing_versions" VALUES(2,20);
INSERT INTO "failing_versions" VALUES(3,28);
INSERT INTO "failing_versions" VALUES(5,22);
CREATE TABLE features (
	tvm_build TEXT NOT NULL, 
	name TEXT NOT NULL, is_held BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_features PRIMARY KEY (tvm_build, name), 
	CONSTRAINT fk_features_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 211 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 238 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 243 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 246 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 254 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2654 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 301 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 302 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 309 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 323 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 341 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 581 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6088 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6284 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6304 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6327 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6335 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6336 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6337 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6345 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6347 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6356 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6368 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6388 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6404 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6408 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6413 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6417 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6421 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6424 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6428 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6431 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6433 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6439 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6445 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6453 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6458 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6460 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6466 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6471 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6473 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6478 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6479 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6489 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6531 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6532 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6539 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6545 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6547 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6548 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6563 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6569 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6571 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6581 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6584 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6585 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6586 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6586 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6588 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6589 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6592 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6593 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6595 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6596 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6599 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6600 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6603 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6607 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6634 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6641 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6712 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6748 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6753 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6756 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6758 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6774 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6776 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6779 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6782 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6788 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 83 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 87 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 90 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch topi/math.py 435 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','dtype IsInf float32',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 231',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 232',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 238',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 241',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 242',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 243',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 244',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 245',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 246',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 250',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 251',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 253',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 254',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 255',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 258',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2655',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 302',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 309',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 310',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 336',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 339',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 340',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 341',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 342',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 584',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6089',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6291',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6292',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6293',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6294',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6295',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6296',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6297',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6298',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6299',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6300',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6301',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6302',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6318',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6320',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6321',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6322',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6323',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6325',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6326',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6327',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6335',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6336',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6337',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6338',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6340',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6343',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6344',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6345',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6346',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6347',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6353',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6354',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6356',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6359',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6362',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6364',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6365',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6366',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6370',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6404',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6407',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6408',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6411',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6413',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6415',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6419',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6423',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6424',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6427',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6428',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6429',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6430',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6431',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6433',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6439',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6445',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6448',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6449',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6450',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6451',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6454',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6456',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6457',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6458',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6459',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6460',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6466',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6473',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6474',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6475',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6477',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6478',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6479',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6480',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6483',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6484',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6485',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6486',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6487',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6489',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6506',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6521',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6531',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6532',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6539',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6540',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6545',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6547',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6548',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6557',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6560',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6563',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6564',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6571',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6572',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6575',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6583',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6584',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6585',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6586',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6587',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6588',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6589',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6592',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6593',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6595',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6596',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6599',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6600',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6603',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6605',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6633',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6634',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6635',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6636',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6637',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6641',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6642',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6643',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6748',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6753',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6754',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6756',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6758',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6759',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6766',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6772',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6774',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6775',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6776',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6779',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6782',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6783',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6784',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6788',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6789',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6798',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 87',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 90',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 91',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 97',0);
INSERT INTO "features" VALUES('aed08c230b0b','version IsInf-10',0);
INSERT INTO "features" VALUES('aed08c230b0b','version IsInf-20',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 5530 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch topi/broadcast.py 537 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','dtype Not bool',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 5531',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Not-1',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 261 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 263 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 594 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 596 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 599 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6370 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6373 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6377 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6577 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 762 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/binary.py 41 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/binary.py 46 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 43 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 47 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 71 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 71 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 80 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 83 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/transform/legalize_ops/common.py 85 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch topi/broadcast.py 423 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','dtype And bool',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 263',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 264',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 267',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 596',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 598',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 599',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 617',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6373',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6375',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6377',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6386',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6578',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6579',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 763',0);
INSERT INTO "features" VALUES('aed08c230b0b','version And-7',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2447 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2448 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2454 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6593 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2448',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2450',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2454',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2457',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2458',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2459',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2460',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6594',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Constant-13',0);
INSERT INTO "features" VALUES('aed08c230b0b','dtype IsInf float64',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1274 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1276 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1282 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1285 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1286 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 136 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1413 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1420 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1433 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1434 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 153 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 155 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 156 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 162 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1841 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1844 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1854 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1861 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 1866 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 192 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 193 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 197 orelse',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 205 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 246 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 6541 body',0);
INSERT INTO "features" VALUES('aed08c230b0b','dtype Cast int64',0);
INSERT INTO "features" VALUES('aed08c230b0b','dtype Gather int64',0);
INSERT INTO "features" VALUES('aed08c230b0b','dtype Shape float32',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1275',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1276',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1282',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1285',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1286',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1288',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1415',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1416',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1417',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1420',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1433',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1434',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1435',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1436',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1437',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 153',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 154',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 155',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 156',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 157',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 158',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 159',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 179',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 181',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1842',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1844',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1854',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1858',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1862',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1863',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1864',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1866',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 1867',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 189',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 190',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 192',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 193',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 196',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 197',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 203',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 205',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 206',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 247',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 248',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6541',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6542',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 6543',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Cast-13',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Gather-13',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Shape-15',0);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2597 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2598 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch relax/frontend/onnx/onnx_frontend.py 2601 orelse',1);
INSERT INTO "features" VALUES('aed08c230b0b','branch topi/math.py 56 body',1);
INSERT INTO "features" VALUES('aed08c230b0b','dtype Neg float32',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2598',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2601',0);
INSERT INTO "features" VALUES('aed08c230b0b','statement 2603',0);
INSERT INTO "features" VALUES('aed08c230b0b','version Neg-13',0);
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
INSERT INTO "finding_records" VALUES(1,'reported','https://github.com/apache/tvm/issues/1',NULL,NULL,'aed08c230b0b','2026-12-29 02:42:05.510038');
INSERT INTO "finding_records" VALUES(2,'new',NULL,NULL,NULL,'aed08c230b0b','2026-12-29 02:42:07.793285');
INSERT INTO "finding_records" VALUES(3,'new',NULL,NULL,NULL,'aed08c230b0b','2026-12-29 02:42:09.116602');
INSERT INTO "finding_records" VALUES(4,'new',NULL,NULL,NULL,'aed08c230b0b','2026-12-29 02:42:19.832984');
INSERT INTO "finding_records" VALUES(5,'new',NULL,NULL,NULL,'aed08c230b0b','2026-12-29 04:52:43.825676');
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
INSERT INTO "marks" VALUES(1,1,'2026-12-29 02:42:21.760232','reported','https://github.com/apache/tvm/issues/1',NULL,NULL);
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
INSERT INTO "reachable" VALUES('aed08c230b0b',3737,760,'["Abs-6", "Abs-13", "Acos-7", "Acos-22", "Acosh-9", "Acosh-22", "Add-7", "Add-13", "Add-14", "AffineGrid-20", "And-7", "ArgMax-1", "ArgMax-11", "ArgMax-12", "ArgMax-13", "ArgMin-1", "ArgMin-11", "ArgMin-12", "ArgMin-13", "Asin-7", "Asin-22", "Asinh-9", "Asinh-22", "Atan-7", "Atan-22", "Atanh-9", "Atanh-22", "Attention-23", "Attention-24", "Attention-25", "AveragePool-7", "AveragePool-10", "AveragePool-11", "AveragePool-19", "AveragePool-22", "BatchNormalization-7", "BatchNormalization-9", "BatchNormalization-14", "BatchNormalization-15", "BitShift-11", "BitShift-28", "BitwiseAnd-18", "BitwiseNot-18", "BitwiseOr-18", "BitwiseXor-18", "Cast-6", "Cast-9", "Cast-13", "Cast-19", "Cast-21", "Cast-23", "Cast-24", "Cast-25", "Cast-28", "Ceil-6", "Ceil-13", "Clip-6", "Clip-11", "Clip-12", "Clip-13", "Compress-9", "Compress-11", "Compress-28", "Concat-4", "Concat-11", "Concat-13", "ConcatFromSequence-11", "ConstantOfShape-9", "ConstantOfShape-20", "ConstantOfShape-21", "ConstantOfShape-23", "ConstantOfShape-24", "ConstantOfShape-25", "Conv-1", "Conv-11", "Conv-22", "ConvTranspose-1", "ConvTranspose-11", "ConvTranspose-22", "Cos-7", "Cos-22", "Cosh-9", "Cosh-22", "CumSum-11", "CumSum-14", "DepthToSpace-1", "DepthToSpace-11", "DepthToSpace-13", "DepthToSpace-28", "DequantizeLinear-10", "DequantizeLinear-13", "DequantizeLinear-19", "DequantizeLinear-21", "DequantizeLinear-23", "DequantizeLinear-24", "DequantizeLinear-25", "DequantizeLinear-28", "Div-7", "Div-13", "Div-14", "Dropout-7", "Dropout-10", "Dropout-12", "Dropout-13", "Dropout-22", "DynamicQuantizeLinear-11", "Einsum-12", "Einsum-28", "Elu-6", "Elu-22", "Equal-7", "Equal-11", "Equal-13", "Equal-19", "Erf-9", "Erf-13", "Exp-6", "Exp-13", "Expand-8", "Expand-13", "EyeLike-9", "EyeLike-22", "Flatten-1", "Flatten-9", "Flatten-11", "Flatten-13", "Flatten-21", "Flatten-23", "Flatten-24", "Flatten-25", "Floor-6", "Floor-13", "Gather-1", "Gather-11", "Gather-13", "GatherElements-11", "GatherElements-13", "GatherND-11", "GatherND-12", "GatherND-13", "Gelu-20", "Gemm-7", "Gemm-9", "Gemm-11", "Gemm-13", "GlobalAveragePool-1", "GlobalAveragePool-22", "GlobalLpPool-2", "GlobalLpPool-22", "GlobalMaxPool-1", "GlobalMaxPool-22", "Greater-7", "Greater-9", "Greater-13", "GreaterOrEqual-12", "GreaterOrEqual-16", "GridSample-16", "GridSample-20", "GridSample-22", "HardSigmoid-6", "HardSigmoid-22", "Hardmax-1", "Hardmax-11", "Hardmax-13", "Identity-1", "Identity-13", "Identity-14", "Identity-16", "Identity-19", "Identity-21", "Identity-23", "Identity-24", "Identity-25", "If-1", "If-11", "If-13", "If-16", "If-19", "If-21", "If-23", "If-24", "If-25", "InstanceNormalization-6", "InstanceNormalization-22", "IsInf-10", "IsInf-20", "IsNaN-9", "IsNaN-13", "IsNaN-20", "LRN-1", "LRN-13", "LayerNormalization-17", "LeakyRelu-6", "LeakyRelu-16", "Less-7", "Less-9", "Less-13", "LessOrEqual-12", "LessOrEqual-16", "Log-6", "Log-13", "LogSoftmax-1", "LogSoftmax-11", "LogSoftmax-13", "LpPool-2", "LpPool-11", "LpPool-18", "LpPool-22", "MatMul-1", "MatMul-9", "MatMul-13", "MatMulInteger-10", "Max-6", "Max-8", "Max-12", "Max-13", "MaxPool-1", "MaxPool-8", "MaxPool-10", "MaxPool-11", "MaxPool-12", "MaxPool-22", "MaxRoiPool-1", "MaxRoiPool-22", "MaxUnpool-9", "MaxUnpool-11", "MaxUnpool-22", "Mean-6", "Mean-8", "Mean-13", "MeanVarianceNormalization-9", "MeanVarianceNormalization-13", "Min-6", "Min-8", "Min-12", "Min-13", "Mod-10", "Mod-13", "Mod-28", "Mul-7", "Mul-13", "Mul-14", "Neg-6", "Neg-13", "NonMaxSuppression-10", "NonMaxSuppression-11", "NonZero-9", "NonZero-13", "Not-1", "OneHot-9", "OneHot-11", "OneHot-28", "Optional-15", "Optional-28", "OptionalGetElement-15", "OptionalGetElement-18", "OptionalGetElement-28", "OptionalHasElement-15", "OptionalHasElement-18", "OptionalHasElement-28", "Or-7", "PRelu-7", "PRelu-9", "PRelu-16", "Pad-2", "Pad-11", "Pad-13", "Pad-18", "Pad-19", "Pad-21", "Pad-23", "Pad-24", "Pad-25", "Pow-7", "Pow-12", "Pow-13", "Pow-15", "QuantizeLinear-10", "QuantizeLinear-13", "QuantizeLinear-19", "QuantizeLinear-21", "QuantizeLinear-23", "QuantizeLinear-24", "QuantizeLinear-25", "QuantizeLinear-28", "RMSNormalization-23", "Range-11", "Range-27", "Reciprocal-6", "Reciprocal-13", "ReduceL1-1", "ReduceL1-11", "ReduceL1-13", "ReduceL1-18", "ReduceL2-1", "ReduceL2-11", "ReduceL2-13", "ReduceL2-18", "ReduceLogSum-1", "ReduceLogSum-11", "ReduceLogSum-13", "ReduceLogSum-18", "ReduceLogSum-28", "ReduceLogSumExp-1", "ReduceLogSumExp-11", "ReduceLogSumExp-13", "ReduceLogSumExp-18", "ReduceLogSumExp-28", "ReduceMax-1", "ReduceMax-11", "ReduceMax-12", "ReduceMax-13", "ReduceMax-18", "ReduceMax-20", "ReduceMean-1", "ReduceMean-11", "ReduceMean-13", "ReduceMean-18", "ReduceMin-1", "ReduceMin-11", "ReduceMin-12", "ReduceMin-13", "ReduceMin-18", "ReduceMin-20", "ReduceProd-1", "ReduceProd-11", "ReduceProd-13", "ReduceProd-18", "ReduceSum-1", "ReduceSum-11", "ReduceSum-13", "ReduceSumSquare-1", "ReduceSumSquare-11", "ReduceSumSquare-13", "ReduceSumSquare-18", "Relu-6", "Relu-13", "Relu-14", "Reshape-5", "Reshape-13", "Reshape-14", "Reshape-19", "Reshape-21", "Reshape-23", "Reshape-24", "Reshape-25", "Resize-10", "Resize-11", "Resize-13", "Resize-18", "Resize-19", "RoiAlign-10", "RoiAlign-16", "RoiAlign-22", "Round-11", "Round-22", "Scatter-9", "ScatterElements-11", "ScatterElements-13", "ScatterElements-16", "ScatterElements-18", "ScatterND-11", "ScatterND-13", "ScatterND-16", "ScatterND-18", "Selu-6", "Selu-22", "SequenceAt-11", "SequenceConstruct-11", "SequenceEmpty-11", "SequenceErase-11", "SequenceInsert-11", "SequenceLength-11", "Shape-1", "Shape-13", "Shape-15", "Shape-19", "Shape-21", "Shape-23", "Shape-24", "Shape-25", "Shrink-9", "Sigmoid-6", "Sigmoid-13", "Sign-9", "Sign-13", "Sin-7", "Sin-22", "Sinh-9", "Sinh-22", "Size-1", "Size-13", "Size-19", "Size-21", "Size-23", "Size-24", "Size-25", "Slice-1", "Slice-10", "Slice-11", "Slice-13", "Softmax-1", "Softmax-11", "Softmax-13", "Softplus-1", "Softplus-22", "Softsign-1", "Softsign-22", "SpaceToDepth-1", "SpaceToDepth-13", "SpaceToDepth-28", "Split-2", "Split-11", "Split-13", "Split-18", "SplitToSequence-11", "SplitToSequence-24", "Sqrt-6", "Sqrt-13", "Squeeze-1", "Squeeze-11", "Squeeze-13", "Squeeze-21", "Squeeze-23", "Squeeze-24", "Squeeze-25", "Sub-7", "Sub-13", "Sub-14", "Sum-6", "Sum-8", "Sum-13", "Tan-7", "Tan-22", "Tanh-6", "Tanh-13", "ThresholdedRelu-10", "ThresholdedRelu-22", "Tile-6", "Tile-13", "TopK-1", "TopK-10", "TopK-11", "TopK-24", "Transpose-1", "Transpose-13", "Transpose-21", "Transpose-23", "Transpose-24", "Transpose-25", "Trilu-14", "Unique-11", "Unique-28", "Unsqueeze-1", "Unsqueeze-11", "Unsqueeze-13", "Unsqueeze-21", "Unsqueeze-23", "Unsqueeze-24", "Unsqueeze-25", "Upsample-7", "Upsample-9", "Where-9", "Where-16", "Xor-7"]');
CREATE TABLE replays (
	finding_id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	symptom TEXT, 
	is_same_failure BOOLEAN NOT NULL, 
	CONSTRAINT pk_replays PRIMARY KEY (finding_id, tvm_build), 
	CONSTRAINT fk_replays_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id), 
	CONSTRAINT fk_replays_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "replays" VALUES(1,'aed08c230b0b','wrong-value',1);
INSERT INTO "replays" VALUES(2,'aed08c230b0b','import-error',1);
INSERT INTO "replays" VALUES(3,'aed08c230b0b','wrong-dtype',1);
INSERT INTO "replays" VALUES(4,'aed08c230b0b','wrong-value',1);
INSERT INTO "replays" VALUES(5,'aed08c230b0b','wrong-shape',1);
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	workers INTEGER NOT NULL, 
	started DATETIME NOT NULL, 
	updated DATETIME NOT NULL, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT fk_runs_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "runs" VALUES(1,'aed08c230b0b',1,'2026-12-29 02:41:59.203520','2026-12-29 02:42:09.804490');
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
INSERT INTO "samples" VALUES(1,'2026-12-29 02:42:03.946786',1,0,0,0,0.0,3.187534151,2.03371688520203375283e-01,0.0);
INSERT INTO "samples" VALUES(2,'2026-12-29 02:42:09.806047',1,15,3,2,5.86176947599960840307e+00,1.58818799519999984681e+01,2.67594327000267584448e-01,1.72043010752688171893e-02);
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
INSERT INTO "signatures" VALUES(1,1,1,1,1,'2026-12-29 02:42:05.519257','IsInf','wrong-value','bug','','["detect_positive=0", "values=infinity"]','["detect_positive=0", "infinity"]','["IsInf"]','IsInf ignores detect_positive=0','The result is defined and stable, but TVM''s output ''Y'' has 1 of 1 values wrong: [True], expected [False]; the reference agrees with ONNX Runtime.','default','run',NULL,'bool[1] [False]','bool[1] [True]','python/tvm/relax/frontend/onnx/onnx_frontend.py:2655',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+38c2be80','isinf.onnxtxt','["append_node"]',1,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "IsInf._impl_v10", "line": 2655, "why": "The model imports to the same Relax with detect_positive and without it.", "candidates": [], "excerpt": "  2654 def _impl_v10(cls, bb, inputs, attr, params):\n> 2655     return relax.op.isinf(inputs[0])"}','bug | IsInf | ignores | detect_negative');
INSERT INTO "signatures" VALUES(2,2,1,1,1,'2026-12-29 02:42:07.796251','IsInf','import-error','bug','src/relax/op/op_common.cc TypeError: Operator OP requires argument N … to be a tensor','["constant operand", "node=Cast", "node=Gather", "node=Shape", "rank 0"]','["Shape", "Gather", "Cast", "constant indices", "rank 0"]','["Shape", "Gather", "Cast", "IsInf"]','A scalar taken from a shape reaches converters that expect a tensor','The model is valid and ONNX Runtime runs it, but TVM fails at the import stage: TypeError: Operator relax.isinf requires argument 0 (x) to be a tensor. However, the argument T.float32(1.0) is instead of type T.float32','default','import','TypeError: Operator relax.isinf requires argument 0 (x) to be a tensor. However, the argument T.float32(1.0) is instead of type T.float32',NULL,NULL,'python/tvm/relax/frontend/onnx/onnx_frontend.py:6540','src/relax/op/op_common.cc:67',NULL,1,'AMD EPYC','1.32.0','0.1.0+38c2be80','isinf.onnxtxt','["flip_settings", "special_input", "special_constant", "flip_setting", "drop_optional", "flip_setting", "operand_from_shape"]',1,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "ONNXGraphImporter._construct_nodes", "line": 6540, "why": "Cast returns a scalar that is no tensor, and it is handed on as it is to IsInf''s converter, which treats it as a tensor.", "candidates": [], "excerpt": "  6537     ):\n  6538         raise ValueError(f\"Node {node.name} cannot handle ShapeExpr inputs.\")\n  6539 try:\n> 6540     op = self._convert_operator(op_name, inputs, attr, self.opset)\n  6541 except Exception as err:  # pylint: disable=broad-exception-caught\n  6542     print(f\"Error converting operator {op_name}, with inputs: {inputs}\")\n  6543     raise err"}','bug | scalar');
INSERT INTO "signatures" VALUES(3,3,1,2,2,'2026-12-29 02:42:09.199872','Cast','wrong-dtype','disputed','a scalar is returned as a Python number','["constant operand", "node=Gather", "node=Shape", "rank 0"]','["Shape", "Gather", "constant indices", "rank 0"]','["Shape", "Gather", "Cast"]','Cast after Shape and Gather gives the wrong dtype with rank 0','TVM returns the scalar as a Python number, which has no dtype to compare.','default','run',NULL,'float32[] 1.0','the Python number 1.0','python/tvm/relax/frontend/onnx/onnx_frontend.py:1286',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+38c2be80','isinf.onnxtxt','["flip_settings", "special_input", "special_constant", "flip_setting", "drop_optional", "flip_setting", "operand_from_shape", "shrinking"]',1,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "Cast._impl_v13", "line": 1286, "why": "Each Relax call computes what it means, so the converter has chosen the wrong ones.", "candidates": [], "excerpt": "  1283     output = inputs[0].value.numpy().astype(to_type)\n  1284     return relax.const(output, to_type)\n  1285 if tvm.ir.is_prim_expr(inputs[0]):\n> 1286     if isinstance(inputs[0], tirx.IntImm | tirx.FloatImm):\n  1287         return tvm.tirx.const(inputs[0].value, to_type)\n  1288     return inputs[0].astype(to_type)\n  1289"}','disputed | a scalar is returned as a Python number | Cast | result | shapes');
INSERT INTO "signatures" VALUES(4,4,1,1,1,'2026-12-29 02:42:19.844107','MatMul','wrong-value','bug','','["node=Add", "shapes differ"]','["Add", "B smaller than A"]','["Add", "MatMul"]','ExpandMatmulOfSum gives wrong values on Add and MatMul with B smaller than A','Without ExpandMatmulOfSum, TVM is right. The result is defined and stable, but TVM''s output ''Y'' has 4 of 4 values wrong: [560.0, 606.0, 566.0, 612.0], expected [538.0, 581.0, 588.0, 635.0]; the reference agrees with ONNX Runtime.','default','run',NULL,'float32[2, 2] [[538.0, 581.0], [588.0, 635.0]]','float32[2, 2] [[560.0, 606.0], [566.0, 612.0]]',NULL,NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+38c2be80','s/r','[]',0,'[{"step": "ExpandMatmulOfSum", "options": {}}]','ExpandMatmulOfSum','{"layer": "pass", "file": null, "function": "ExpandMatmulOfSum", "line": null, "why": "TVM is right with the recipe up to ExpandMatmulOfSum, and wrong with it.", "candidates": [], "excerpt": ""}','bug | ExpandMatmulOfSum | arithmetic | product');
INSERT INTO "signatures" VALUES(5,5,1,1,1,'2026-12-29 04:52:43.839361','ConvTranspose','wrong-shape','bug','','["output_shape"]','["output_shape=[1]"]','["ConvTranspose"]','ConvTranspose ignores output_shape','The result is defined and stable, but TVM''s output ''Y'' has shape [1, 1, 2], expected [1, 1, 1]; the reference cannot run the model.','default','run',NULL,'float32[1, 1, 1] [[[12.0]]]','float32[1, 1, 2] [[[11.0, 12.0]]]','python/tvm/relax/frontend/onnx/onnx_frontend.py:2305',NULL,NULL,1,'AMD EPYC','1.32.0','0.1.0+b262501d','seed','[]',0,'[]',NULL,'{"layer": "importer", "file": "python/tvm/relax/frontend/onnx/onnx_frontend.py", "function": "ConvTranspose._impl_v1", "line": 2305, "why": "The model imports to the same Relax with output_shape and without it.", "candidates": [], "excerpt": "  2302     bias = relax.op.reshape(inputs[2], [1, -1] + [1] * (ndim - 2))\n  2303     conv_out = relax.op.add(conv_out, bias)\n  2304\n> 2305 return conv_out"}','bug | ConvTranspose | ignores | output_shape');
CREATE TABLE surveyed_versions (
	signature_id INTEGER NOT NULL, 
	operator TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_surveyed_versions PRIMARY KEY (signature_id, operator, version), 
	CONSTRAINT fk_surveyed_versions_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "surveyed_versions" VALUES(1,'IsInf',10);
INSERT INTO "surveyed_versions" VALUES(2,'IsNaN',20);
INSERT INTO "surveyed_versions" VALUES(2,'IsInf',20);
INSERT INTO "surveyed_versions" VALUES(2,'IsInf',10);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',9);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',6);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',25);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',21);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',24);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',23);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',13);
INSERT INTO "surveyed_versions" VALUES(3,'Cast',19);
INSERT INTO "surveyed_versions" VALUES(5,'ConvTranspose',11);
INSERT INTO "surveyed_versions" VALUES(5,'ConvTranspose',1);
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
INSERT INTO "suspects" VALUES(8,'aed08c230b0b','Cast wrong-dtype disputed a scalar is returned as a Python number','wrong-dtype',106,3003,'audit',0,'isinf.onnxtxt','["flip_settings", "special_input", "special_constant", "flip_setting", "drop_optional", "flip_setting", "operand_from_shape", "shrinking"]',1,'default',X'08083A97010A140A046C696B6512057368617065220553686170650A1A0A0573686170650A0163120667617468657222064761746865720A1F0A066761746865721204636173742204436173742A090A02746F1801A00102120567726170682A0F10074201634A08FEFFFFFFFFFFFFFF5A1A0A046C696B6512120A100801120C0A0412026E310A0412026E32620E0A046361737412060A040801120042040A001012',X'10032A1410011A100801080210014A080000803F00000040','under 4 elements, constant operand, negative indices, node=Cast, node=Gather, node=Shape, old opset, open dim, rank 0, size 1','[]');
INSERT INTO "suspects" VALUES(9,'aed08c230b0b','ExpandMatmulOfSum wrong-shape bug ','wrong-shape',1,2006,'triage',0,'s/r','["shrinking"]',0,'default',X'08083A7A0A0E0A01610A016212017322034164640A110A01780A017312017922064D61744D756C120567726170685A130A0161120E0A0C080112080A0208020A0208015A0F0A0162120A0A08080112040A0208025A130A0178120E0A0C080112080A0208010A02080262130A0179120E0A0C080112080A0208010A02080242040A001012',X'10032A3610011A100802080110014A080000803F000080401A0E080210014A0800003041000040411A100801080210014A080000A8410000B041','under 16 elements, node=Add, node=MatMul, shapes differ, size 1','[{"step": "ExpandMatmulOfSum", "options": {}}]');
INSERT INTO "suspects" VALUES(10,'aed08c230b0b','ExpandMatmulOfSum compile-error bug src/relax/op/tensor/linear_algebra.cc ValueError: Matmul requires the reduction length of the operands to be equal','compile-error',6,2007,'triage',0,'s/r','["shrinking"]',0,'default',X'08083A7A0A0E0A01610A016212017322034164640A110A01780A017312017922064D61744D756C120567726170685A130A0161120E0A0C080112080A0208020A0208015A0F0A0162120A0A08080112040A0208015A130A0178120E0A0C080112080A0208020A02080262130A0179120E0A0C080112080A0208020A02080142040A001012',X'10032A3A10011A100802080110014A080000803F000080401A0A080110014A04000030411A180802080210014A100000A8410000B0410000C0410000C841','','[{"step": "ExpandMatmulOfSum", "options": {}}]');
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
INSERT INTO "tvm_builds" VALUES('aed08c230b0b','0.27.0.post1','22','1.24.0','3.11.7','linux x86_64','2026-12-29 02:41:59.194846','0.1.16');
CREATE TABLE upstream_cases (
	tvm_build TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	catalogue TEXT NOT NULL, 
	cause TEXT, 
	links JSON NOT NULL, 
	CONSTRAINT pk_upstream_cases PRIMARY KEY (tvm_build, digest), 
	CONSTRAINT fk_upstream_cases_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "upstream_cases" VALUES('aed08c230b0b','cbf34de436b47b4e753b','','bug | ConvTranspose | ignores | output_shape','[{"url": "https://github.com/apache/tvm/pull/19450", "state": "fixed", "relation": "follow-up", "about": "ConvTranspose ignores output_shape"}]');
INSERT INTO "upstream_cases" VALUES('aed08c230b0b','3d430a3c4d144147669e','',NULL,'[{"url": "https://github.com/apache/tvm/issues/20238", "state": "open", "relation": "related", "about": "A fused kernel uses a symbolic dim that no argument binds"}]');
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
INSERT INTO "sqlite_sequence" VALUES('suspects',10);
INSERT INTO "sqlite_sequence" VALUES('finding_records',5);
COMMIT;
