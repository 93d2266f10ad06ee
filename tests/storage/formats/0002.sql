PRAGMA application_id = 1297437761;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE batches (
	run_id INTEGER NOT NULL, 
	worker INTEGER NOT NULL, 
	last_sequence INTEGER NOT NULL, 
	CONSTRAINT pk_batches PRIMARY KEY (run_id, worker), 
	CONSTRAINT fk_batches_run_id FOREIGN KEY(run_id) REFERENCES runs (id)
);
INSERT INTO "batches" VALUES(2,0,19);
CREATE TABLE campaign (
	token TEXT NOT NULL, 
	CONSTRAINT pk_campaign PRIMARY KEY (token)
);
INSERT INTO "campaign" VALUES('e632bc4180bece900be52974f2de92dd');
CREATE TABLE corpus (
	id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	operator TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	mutations JSON NOT NULL, 
	seed_passes BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, 
	CONSTRAINT pk_corpus PRIMARY KEY (id), 
	CONSTRAINT fk_corpus_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "corpus" VALUES(1,'ca9a6bbeb985','IsInf','isinf.onnxtxt','["flip_setting", "change_pipeline", "change_dtype", "flip_setting", "flip_setting", "flip_setting", "raise_rank", "resize_dim", "change_kind"]',1,'fused',X'08093A9A010A3E0A02783112017922054973496E662A160A0F6465746563745F706F7369746976651801A001022A160A0F6465746563745F6E656761746976651800A00102120567726170682A3C080C0802100A420278314A30803A40BC80BAC03CC0BD803900B28038803B002C003700B5003200ACC03D0035403C80BB403D40BD80B8C0BC00B780B962130A0179120E0A0C080912080A02080C0A02080242040A001014',X'10032A021001');
INSERT INTO "corpus" VALUES(2,'ca9a6bbeb985','IsInf','isinf.onnxtxt','["lower_rank", "change_dtype", "flip_setting", "change_pipeline", "add_leading_dim", "change_kind"]',1,'fused',X'08093A720A2A1208636F6E7374616E742208436F6E7374616E742A140A0576616C75652A080801100A4A020034A001040A2C0A08636F6E7374616E7412017922054973496E662A160A0F6465746563745F706F7369746976651801A0010212056772617068620F0A0179120A0A08080912040A02080142040A001014',X'10032A021001');
INSERT INTO "corpus" VALUES(3,'ca9a6bbeb985','Floor','floor.onnxtxt','["change_opset", "open_dim", "change_dtype", "empty_dim"]',0,'default',X'08073A3C0A0D0A01781201792205466C6F6F72120567726170685A110A0178120C0A0A080A12060A0412026E3262110A0179120C0A0A080A12060A0412026E3242040A00100D',X'10032A0A10011A060800100A4A00');
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value FLOAT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('cpu driver',8.19941431199999826162e+00);
INSERT INTO "counters" VALUES('seconds',5.49665944899970781989e+00);
INSERT INTO "counters" VALUES('tests',40.0);
INSERT INTO "counters" VALUES('failures',23.0);
INSERT INTO "counters" VALUES('tests sweep',5.0);
INSERT INTO "counters" VALUES('paid sweep',0.0);
INSERT INTO "counters" VALUES('proposed change_pipeline',3.0);
INSERT INTO "counters" VALUES('proposed flip_setting',5.0);
INSERT INTO "counters" VALUES('valid change_pipeline',3.0);
INSERT INTO "counters" VALUES('valid flip_setting',5.0);
INSERT INTO "counters" VALUES('tests flip_setting',4.0);
INSERT INTO "counters" VALUES('paid flip_setting',1.0);
INSERT INTO "counters" VALUES('tests change_pipeline',3.0);
INSERT INTO "counters" VALUES('paid change_pipeline',1.0);
INSERT INTO "counters" VALUES('proposed change_dtype',9.0);
INSERT INTO "counters" VALUES('valid change_dtype',8.0);
INSERT INTO "counters" VALUES('tests change_dtype',8.0);
INSERT INTO "counters" VALUES('paid change_dtype',1.0);
INSERT INTO "counters" VALUES('proposed raise_rank',2.0);
INSERT INTO "counters" VALUES('valid raise_rank',2.0);
INSERT INTO "counters" VALUES('tests raise_rank',2.0);
INSERT INTO "counters" VALUES('paid raise_rank',0.0);
INSERT INTO "counters" VALUES('proposed resize_dim',1.0);
INSERT INTO "counters" VALUES('valid resize_dim',1.0);
INSERT INTO "counters" VALUES('tests resize_dim',1.0);
INSERT INTO "counters" VALUES('paid resize_dim',0.0);
INSERT INTO "counters" VALUES('proposed change_kind',3.0);
INSERT INTO "counters" VALUES('valid change_kind',3.0);
INSERT INTO "counters" VALUES('tests change_kind',3.0);
INSERT INTO "counters" VALUES('paid change_kind',2.0);
INSERT INTO "counters" VALUES('proposed lower_rank',2.0);
INSERT INTO "counters" VALUES('valid lower_rank',2.0);
INSERT INTO "counters" VALUES('tests lower_rank',2.0);
INSERT INTO "counters" VALUES('paid lower_rank',0.0);
INSERT INTO "counters" VALUES('proposed add_leading_dim',2.0);
INSERT INTO "counters" VALUES('valid add_leading_dim',2.0);
INSERT INTO "counters" VALUES('tests add_leading_dim',2.0);
INSERT INTO "counters" VALUES('paid add_leading_dim',0.0);
INSERT INTO "counters" VALUES('proposed size_one_dim',2.0);
INSERT INTO "counters" VALUES('valid size_one_dim',2.0);
INSERT INTO "counters" VALUES('tests size_one_dim',2.0);
INSERT INTO "counters" VALUES('paid size_one_dim',0.0);
INSERT INTO "counters" VALUES('program lookups',189.0);
INSERT INTO "counters" VALUES('program misses',56.0);
INSERT INTO "counters" VALUES('kernel lookups',75.0);
INSERT INTO "counters" VALUES('kernel misses',54.0);
INSERT INTO "counters" VALUES('code bytes',207832.0);
INSERT INTO "counters" VALUES('cpu other',10.572160702);
INSERT INTO "counters" VALUES('cpu mutation',1.30465256699999887501e+00);
INSERT INTO "counters" VALUES('cpu fast path',0.555191380000001);
INSERT INTO "counters" VALUES('cpu matching',3.11990036000000081628e-01);
INSERT INTO "counters" VALUES('cpu triage',4.62307839400000197827e+00);
INSERT INTO "counters" VALUES('unconfirmed',17.0);
INSERT INTO "counters" VALUES('proposed change_opset',1.0);
INSERT INTO "counters" VALUES('proposed append_identity',4.0);
INSERT INTO "counters" VALUES('proposed append_node',2.0);
INSERT INTO "counters" VALUES('valid change_opset',1.0);
INSERT INTO "counters" VALUES('tests change_opset',1.0);
INSERT INTO "counters" VALUES('paid change_opset',0.0);
INSERT INTO "counters" VALUES('proposed open_dim',1.0);
INSERT INTO "counters" VALUES('valid open_dim',1.0);
INSERT INTO "counters" VALUES('tests open_dim',1.0);
INSERT INTO "counters" VALUES('paid open_dim',1.0);
INSERT INTO "counters" VALUES('proposed empty_dim',3.0);
INSERT INTO "counters" VALUES('valid empty_dim',3.0);
INSERT INTO "counters" VALUES('tests empty_dim',2.0);
INSERT INTO "counters" VALUES('paid empty_dim',1.0);
INSERT INTO "counters" VALUES('proposed drop_leading_dims',3.0);
INSERT INTO "counters" VALUES('proposed swap_for_sibling',2.0);
INSERT INTO "counters" VALUES('valid drop_leading_dims',3.0);
INSERT INTO "counters" VALUES('tests drop_leading_dims',2.0);
INSERT INTO "counters" VALUES('paid drop_leading_dims',0.0);
INSERT INTO "counters" VALUES('proposed special_constant',2.0);
INSERT INTO "counters" VALUES('valid special_constant',2.0);
INSERT INTO "counters" VALUES('tests special_constant',2.0);
INSERT INTO "counters" VALUES('paid special_constant',0.0);
INSERT INTO "counters" VALUES('proposed special_input',1.0);
INSERT INTO "counters" VALUES('valid special_input',1.0);
INSERT INTO "counters" VALUES('proposed short_constant',1.0);
INSERT INTO "counters" VALUES('valid short_constant',1.0);
INSERT INTO "counters" VALUES('tests short_constant',1.0);
INSERT INTO "counters" VALUES('paid short_constant',1.0);
INSERT INTO "counters" VALUES('proposed splice',1.0);
INSERT INTO "counters" VALUES('valid splice',1.0);
INSERT INTO "counters" VALUES('tests splice',1.0);
INSERT INTO "counters" VALUES('paid splice',0.0);
CREATE TABLE examples (
	signature_id INTEGER NOT NULL, 
	is_original BOOLEAN NOT NULL, 
	pipeline TEXT NOT NULL, 
	model BLOB NOT NULL, 
	inputs BLOB NOT NULL, 
	CONSTRAINT pk_examples PRIMARY KEY (signature_id, is_original), 
	CONSTRAINT fk_examples_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "examples" VALUES(1,0,'default',X'08093A500A250A015812015922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0F0A0158120A0A08080112040A020801620F0A0159120A0A08080912040A02080142040A001014',X'10032A0E10011A0A080110014A040000807F');
INSERT INTO "examples" VALUES(1,1,'default',X'08093A480A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0B0A017812060A04080A1200620B0A017912060A040809120042040A001014',X'10032A0A10011A06100A4A02007C');
INSERT INTO "examples" VALUES(2,0,'default',X'08093A500A250A015812015922054973496E662A160A0F6465746563745F6E656761746976651800A00102120567726170685A0F0A0158120A0A08080112040A020801620F0A0159120A0A08080912040A02080142040A001014',X'10032A0E10011A0A080110014A04000080FF');
INSERT INTO "examples" VALUES(2,1,'fused',X'08093A700A3D0A017812017922054973496E662A160A0F6465746563745F706F7369746976651801A001022A160A0F6465746563745F6E656761746976651800A00102120567726170685A130A0178120E0A0C080A12080A0208020A02080262130A0179120E0A0C080912080A0208020A02080242040A001014',X'10032A1410011A1008020802100A4A0800FC007E007C00FC');
INSERT INTO "examples" VALUES(3,0,'default',X'08093A500A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0F0A0178120A0A08081312040A020802620F0A0179120A0A08080912040A02080242040A001014',X'10032A0C10011A08080210134A0234B4');
INSERT INTO "examples" VALUES(3,1,'default',X'08093A500A250A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A00102120567726170685A0F0A0178120A0A08081312040A020802620F0A0179120A0A08080912040A02080242040A001014',X'10032A0C10011A08080210134A0234B4');
INSERT INTO "examples" VALUES(4,0,'default',X'08083A4E0A251201582208436F6E7374616E742A160A0C76616C75655F666C6F6174733D0000803FA001060A0D0A01581201592205466C6F6F7212056772617068620F0A0159120A0A08080112040A02080142040A001012',X'10032A021001');
INSERT INTO "examples" VALUES(4,1,'default',X'08083A570A2B1208636F6E7374616E742208436F6E7374616E742A150A0B76616C75655F666C6F6174150000803EA001010A140A08636F6E7374616E741201792205466C6F6F7212056772617068620B0A017912060A040801120042040A001012',X'10032A021001');
CREATE TABLE exhibits (
	signature_id INTEGER NOT NULL, 
	cells JSON, 
	survey JSON, 
	CONSTRAINT pk_exhibits PRIMARY KEY (signature_id), 
	CONSTRAINT fk_exhibits_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "exhibits" VALUES(1,'{"row_length": 1, "start": 0, "total": 1, "expected": ["False"], "actual": ["True"], "differs": [true]}','[{"varied": "operator", "value": "IsNaN", "fails": false, "otherwise": null}, {"varied": "opset", "value": "10", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float16", "fails": true, "otherwise": null}, {"varied": "dtype", "value": "float64", "fails": true, "otherwise": null}, {"varied": "detect_negative", "value": "0", "fails": true, "otherwise": null}, {"varied": "detect_positive", "value": "1", "fails": false, "otherwise": null}, {"varied": "shapes", "value": "[1, 1]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[]", "fails": true, "otherwise": null}, {"varied": "shapes", "value": "[2]", "fails": true, "otherwise": null}, {"varied": "pipeline", "value": "fused", "fails": true, "otherwise": null}]');
INSERT INTO "exhibits" VALUES(2,'{"row_length": 1, "start": 0, "total": 1, "expected": ["False"], "actual": ["True"], "differs": [true]}',NULL);
INSERT INTO "exhibits" VALUES(3,NULL,NULL);
INSERT INTO "exhibits" VALUES(4,NULL,NULL);
CREATE TABLE failing_versions (
	signature_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_failing_versions PRIMARY KEY (signature_id, version), 
	CONSTRAINT fk_failing_versions_signature_id FOREIGN KEY(signature_id) REFERENCES signatures (id)
);
INSERT INTO "failing_versions" VALUES(1,20);
INSERT INTO "failing_versions" VALUES(2,20);
INSERT INTO "failing_versions" VALUES(3,20);
INSERT INTO "failing_versions" VALUES(4,13);
CREATE TABLE features (
	tvm_build TEXT NOT NULL, 
	name TEXT NOT NULL, is_held BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_features PRIMARY KEY (tvm_build, name), 
	CONSTRAINT fk_features_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 211 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 238 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 243 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 246 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 254 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2654 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 301 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 302 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 309 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 323 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 341 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 581 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6088 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6284 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6304 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6327 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6335 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6336 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6337 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6345 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6347 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6356 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6368 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6388 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6404 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6408 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6413 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6417 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6421 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6424 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6428 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6431 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6433 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6439 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6445 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6453 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6458 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6460 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6466 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6471 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6473 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6478 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6479 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6489 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6531 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6532 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6539 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6545 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6547 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6548 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6563 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6569 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6571 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6581 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6584 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6585 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6586 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6586 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6588 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6589 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6592 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6593 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6595 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6596 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6599 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6600 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6603 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6607 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6634 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6641 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6712 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6748 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6753 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6756 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6758 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6774 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6776 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6779 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6782 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6788 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 83 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 87 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 90 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch topi/math.py 435 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype IsInf float32',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 231',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 232',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 238',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 241',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 242',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 243',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 244',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 245',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 246',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 250',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 251',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 253',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 254',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 255',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 258',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2655',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 302',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 309',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 310',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 336',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 339',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 340',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 341',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 342',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 584',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6089',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6291',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6292',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6293',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6294',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6295',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6296',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6297',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6298',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6299',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6300',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6301',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6302',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6318',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6320',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6321',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6322',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6323',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6325',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6326',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6327',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6335',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6336',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6337',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6338',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6340',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6343',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6344',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6345',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6346',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6347',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6353',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6354',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6356',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6359',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6362',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6364',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6365',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6366',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6370',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6404',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6407',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6408',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6411',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6413',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6415',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6419',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6423',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6424',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6427',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6428',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6429',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6430',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6431',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6433',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6439',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6445',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6448',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6449',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6450',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6451',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6454',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6456',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6457',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6458',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6459',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6460',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6466',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6473',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6474',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6475',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6477',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6478',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6479',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6480',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6483',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6484',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6485',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6486',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6487',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6489',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6506',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6521',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6531',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6532',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6539',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6540',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6545',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6547',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6548',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6557',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6560',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6563',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6564',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6571',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6572',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6575',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6583',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6584',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6585',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6586',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6587',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6588',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6589',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6592',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6593',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6595',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6596',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6599',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6600',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6603',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6605',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6633',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6634',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6635',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6636',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6637',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6641',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6642',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6643',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6748',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6753',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6754',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6756',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6758',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6759',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6766',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6772',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6774',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6775',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6776',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6779',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6782',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6783',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6784',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6788',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6789',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6798',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 87',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 90',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 91',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 97',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','version IsInf-20',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2630 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6805 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6835 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch topi/math.py 317 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch topi/math.py 56 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype Floor float32',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2631',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6806',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6807',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6836',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6837',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','version Floor-13',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype IsInf float8_e5m2',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype IsInf float16',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 261 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 263 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6370 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6373 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6377 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6577 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 263',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 264',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 267',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6373',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6375',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6377',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6386',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6578',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6579',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype IsInf float64',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2447 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2448 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2454 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6593 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2448',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2450',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2454',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2457',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2458',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2459',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2460',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6594',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','version Constant-19',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype IsInf bfloat16',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 136 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 153 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 155 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 156 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 162 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 192 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 193 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 197 orelse',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 205 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 246 body',1);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 153',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 154',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 155',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 156',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 157',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 158',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 159',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 179',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 181',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 189',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 190',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 192',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 193',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 196',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 197',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 203',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 205',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 206',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 247',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 248',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype Floor float16',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','dtype Floor float64',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','version Floor-6',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 2448 body',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6541 body',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','branch relax/frontend/onnx/onnx_frontend.py 6589 body',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 2449',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6541',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6542',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6543',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6590',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','statement 6591',0);
INSERT INTO "features" VALUES('ca9a6bbeb985','version Constant-13',0);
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
INSERT INTO "finding_records" VALUES(1,'reported','https://example.org/issues/1',NULL,NULL,'ca9a6bbeb985','2026-12-27 13:22:28.580162');
INSERT INTO "finding_records" VALUES(2,'new',NULL,NULL,NULL,'ca9a6bbeb985','2026-12-27 13:22:29.523941');
INSERT INTO "finding_records" VALUES(3,'new',NULL,NULL,NULL,'ca9a6bbeb985','2026-12-27 13:22:47.757980');
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	tvm_build TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	pipeline TEXT, 
	model BLOB, 
	inputs BLOB, 
	CONSTRAINT fk_incidents_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "incidents" VALUES(15,'ca9a6bbeb985','2026-12-27 13:22:47.301324','unconfirmed','Floor wrong-value bug','The stock path does not show this: output ''y'' has 1 of 2 values wrong: [1.0], expected [-1.0]','default',X'08083A3A0A0D0A01631201792205466C6F6F72120567726170682A11080210014201634A080000803E000080BE620F0A0179120A0A08080112040A02080242040A001012',X'10032A021001');
INSERT INTO "incidents" VALUES(16,'ca9a6bbeb985','2026-12-27 13:22:47.414043','unconfirmed','Floor wrong-value bug','The stock path does not show this: output ''y'' has 1 of 2 values wrong: [1.0], expected [-1.0]','default',X'08083A360A0D0A01631201792205466C6F6F72120567726170682A0D0802100A4201634A04003400B4620F0A0179120A0A08080A12040A02080242040A001012',X'10032A021001');
INSERT INTO "incidents" VALUES(17,'ca9a6bbeb985','2026-12-27 13:22:47.554688','unconfirmed','Floor wrong-value bug','The stock path does not show this: output ''y'' has 1 of 2 values wrong: [1.0], expected [-1.0]','default',X'08043A380A0D0A01781201792205466C6F6F72120567726170685A0F0A0178120A0A08080112040A020802620F0A0179120A0A08080112040A02080242040A001007',X'10032A1210011A0E080210014A080000803E000080BE');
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
INSERT INTO "marks" VALUES(1,1,'2026-12-27 13:22:31.185757','reported','https://example.org/issues/1',NULL,'filed');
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
INSERT INTO "reachable" VALUES('ca9a6bbeb985',3771,774,'["Abs-6", "Abs-13", "Acos-7", "Acos-22", "Acosh-9", "Acosh-22", "Add-7", "Add-13", "Add-14", "AffineGrid-20", "And-7", "ArgMax-1", "ArgMax-11", "ArgMax-12", "ArgMax-13", "ArgMin-1", "ArgMin-11", "ArgMin-12", "ArgMin-13", "Asin-7", "Asin-22", "Asinh-9", "Asinh-22", "Atan-7", "Atan-22", "Atanh-9", "Atanh-22", "Attention-23", "Attention-24", "Attention-25", "AveragePool-7", "AveragePool-10", "AveragePool-11", "AveragePool-19", "AveragePool-22", "BatchNormalization-7", "BatchNormalization-9", "BatchNormalization-14", "BatchNormalization-15", "BitShift-11", "BitShift-28", "BitwiseAnd-18", "BitwiseNot-18", "BitwiseOr-18", "BitwiseXor-18", "Cast-6", "Cast-9", "Cast-13", "Cast-19", "Cast-21", "Cast-23", "Cast-24", "Cast-25", "Cast-28", "Ceil-6", "Ceil-13", "Clip-6", "Clip-11", "Clip-12", "Clip-13", "Compress-9", "Compress-11", "Compress-28", "Concat-4", "Concat-11", "Concat-13", "ConcatFromSequence-11", "ConstantOfShape-9", "ConstantOfShape-20", "ConstantOfShape-21", "ConstantOfShape-23", "ConstantOfShape-24", "ConstantOfShape-25", "Conv-1", "Conv-11", "Conv-22", "ConvTranspose-1", "ConvTranspose-11", "ConvTranspose-22", "Cos-7", "Cos-22", "Cosh-9", "Cosh-22", "CumSum-11", "CumSum-14", "DepthToSpace-1", "DepthToSpace-11", "DepthToSpace-13", "DepthToSpace-28", "DequantizeLinear-10", "DequantizeLinear-13", "DequantizeLinear-19", "DequantizeLinear-21", "DequantizeLinear-23", "DequantizeLinear-24", "DequantizeLinear-25", "DequantizeLinear-28", "Div-7", "Div-13", "Div-14", "Dropout-7", "Dropout-10", "Dropout-12", "Dropout-13", "Dropout-22", "DynamicQuantizeLinear-11", "Einsum-12", "Einsum-28", "Elu-6", "Elu-22", "Equal-7", "Equal-11", "Equal-13", "Equal-19", "Erf-9", "Erf-13", "Exp-6", "Exp-13", "Expand-8", "Expand-13", "EyeLike-9", "EyeLike-22", "Flatten-1", "Flatten-9", "Flatten-11", "Flatten-13", "Flatten-21", "Flatten-23", "Flatten-24", "Flatten-25", "Floor-6", "Floor-13", "Gather-1", "Gather-11", "Gather-13", "GatherElements-11", "GatherElements-13", "GatherND-11", "GatherND-12", "GatherND-13", "Gelu-20", "Gemm-7", "Gemm-9", "Gemm-11", "Gemm-13", "GlobalAveragePool-1", "GlobalAveragePool-22", "GlobalLpPool-2", "GlobalLpPool-22", "GlobalMaxPool-1", "GlobalMaxPool-22", "Greater-7", "Greater-9", "Greater-13", "GreaterOrEqual-12", "GreaterOrEqual-16", "GridSample-16", "GridSample-20", "GridSample-22", "HardSigmoid-6", "HardSigmoid-22", "Hardmax-1", "Hardmax-11", "Hardmax-13", "Identity-1", "Identity-13", "Identity-14", "Identity-16", "Identity-19", "Identity-21", "Identity-23", "Identity-24", "Identity-25", "If-1", "If-11", "If-13", "If-16", "If-19", "If-21", "If-23", "If-24", "If-25", "InstanceNormalization-6", "InstanceNormalization-22", "IsInf-10", "IsInf-20", "IsNaN-9", "IsNaN-13", "IsNaN-20", "LRN-1", "LRN-13", "LayerNormalization-17", "LeakyRelu-6", "LeakyRelu-16", "Less-7", "Less-9", "Less-13", "LessOrEqual-12", "LessOrEqual-16", "Log-6", "Log-13", "LogSoftmax-1", "LogSoftmax-11", "LogSoftmax-13", "LpPool-2", "LpPool-11", "LpPool-18", "LpPool-22", "MatMul-1", "MatMul-9", "MatMul-13", "MatMulInteger-10", "Max-6", "Max-8", "Max-12", "Max-13", "MaxPool-1", "MaxPool-8", "MaxPool-10", "MaxPool-11", "MaxPool-12", "MaxPool-22", "MaxRoiPool-1", "MaxRoiPool-22", "MaxUnpool-9", "MaxUnpool-11", "MaxUnpool-22", "Mean-6", "Mean-8", "Mean-13", "MeanVarianceNormalization-9", "MeanVarianceNormalization-13", "Min-6", "Min-8", "Min-12", "Min-13", "Mod-10", "Mod-13", "Mod-28", "Mul-7", "Mul-13", "Mul-14", "Neg-6", "Neg-13", "NonMaxSuppression-10", "NonMaxSuppression-11", "NonZero-9", "NonZero-13", "Not-1", "OneHot-9", "OneHot-11", "OneHot-28", "Optional-15", "Optional-28", "OptionalGetElement-15", "OptionalGetElement-18", "OptionalGetElement-28", "OptionalHasElement-15", "OptionalHasElement-18", "OptionalHasElement-28", "Or-7", "PRelu-7", "PRelu-9", "PRelu-16", "Pad-2", "Pad-11", "Pad-13", "Pad-18", "Pad-19", "Pad-21", "Pad-23", "Pad-24", "Pad-25", "Pow-7", "Pow-12", "Pow-13", "Pow-15", "QuantizeLinear-10", "QuantizeLinear-13", "QuantizeLinear-19", "QuantizeLinear-21", "QuantizeLinear-23", "QuantizeLinear-24", "QuantizeLinear-25", "QuantizeLinear-28", "RMSNormalization-23", "Range-11", "Range-27", "Reciprocal-6", "Reciprocal-13", "ReduceL1-1", "ReduceL1-11", "ReduceL1-13", "ReduceL1-18", "ReduceL2-1", "ReduceL2-11", "ReduceL2-13", "ReduceL2-18", "ReduceLogSum-1", "ReduceLogSum-11", "ReduceLogSum-13", "ReduceLogSum-18", "ReduceLogSum-28", "ReduceLogSumExp-1", "ReduceLogSumExp-11", "ReduceLogSumExp-13", "ReduceLogSumExp-18", "ReduceLogSumExp-28", "ReduceMax-1", "ReduceMax-11", "ReduceMax-12", "ReduceMax-13", "ReduceMax-18", "ReduceMax-20", "ReduceMean-1", "ReduceMean-11", "ReduceMean-13", "ReduceMean-18", "ReduceMin-1", "ReduceMin-11", "ReduceMin-12", "ReduceMin-13", "ReduceMin-18", "ReduceMin-20", "ReduceProd-1", "ReduceProd-11", "ReduceProd-13", "ReduceProd-18", "ReduceSum-1", "ReduceSum-11", "ReduceSum-13", "ReduceSumSquare-1", "ReduceSumSquare-11", "ReduceSumSquare-13", "ReduceSumSquare-18", "Relu-6", "Relu-13", "Relu-14", "Reshape-5", "Reshape-13", "Reshape-14", "Reshape-19", "Reshape-21", "Reshape-23", "Reshape-24", "Reshape-25", "Resize-10", "Resize-11", "Resize-13", "Resize-18", "Resize-19", "RoiAlign-10", "RoiAlign-16", "RoiAlign-22", "Round-11", "Round-22", "Scatter-9", "ScatterElements-11", "ScatterElements-13", "ScatterElements-16", "ScatterElements-18", "ScatterND-11", "ScatterND-13", "ScatterND-16", "ScatterND-18", "Selu-6", "Selu-22", "SequenceAt-11", "SequenceConstruct-11", "SequenceEmpty-11", "SequenceErase-11", "SequenceInsert-11", "SequenceLength-11", "Shape-1", "Shape-13", "Shape-15", "Shape-19", "Shape-21", "Shape-23", "Shape-24", "Shape-25", "Shrink-9", "Sigmoid-6", "Sigmoid-13", "Sign-9", "Sign-13", "Sin-7", "Sin-22", "Sinh-9", "Sinh-22", "Size-1", "Size-13", "Size-19", "Size-21", "Size-23", "Size-24", "Size-25", "Slice-1", "Slice-10", "Slice-11", "Slice-13", "Softmax-1", "Softmax-11", "Softmax-13", "Softplus-1", "Softplus-22", "Softsign-1", "Softsign-22", "SpaceToDepth-1", "SpaceToDepth-13", "SpaceToDepth-28", "Split-2", "Split-11", "Split-13", "Split-18", "SplitToSequence-11", "SplitToSequence-24", "Sqrt-6", "Sqrt-13", "Squeeze-1", "Squeeze-11", "Squeeze-13", "Squeeze-21", "Squeeze-23", "Squeeze-24", "Squeeze-25", "Sub-7", "Sub-13", "Sub-14", "Sum-6", "Sum-8", "Sum-13", "Tan-7", "Tan-22", "Tanh-6", "Tanh-13", "ThresholdedRelu-10", "ThresholdedRelu-22", "Tile-6", "Tile-13", "TopK-1", "TopK-10", "TopK-11", "TopK-24", "Transpose-1", "Transpose-13", "Transpose-21", "Transpose-23", "Transpose-24", "Transpose-25", "Trilu-14", "Unique-11", "Unique-28", "Unsqueeze-1", "Unsqueeze-11", "Unsqueeze-13", "Unsqueeze-21", "Unsqueeze-23", "Unsqueeze-24", "Unsqueeze-25", "Upsample-7", "Upsample-9", "Where-9", "Where-16", "Xor-7"]');
CREATE TABLE replays (
	finding_id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	symptom TEXT, 
	is_same_failure BOOLEAN NOT NULL, 
	CONSTRAINT pk_replays PRIMARY KEY (finding_id, tvm_build), 
	CONSTRAINT fk_replays_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id), 
	CONSTRAINT fk_replays_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "replays" VALUES(1,'ca9a6bbeb985','wrong-value',1);
INSERT INTO "replays" VALUES(2,'ca9a6bbeb985','compile-error',1);
INSERT INTO "replays" VALUES(3,'ca9a6bbeb985','import-error',1);
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	tvm_build TEXT NOT NULL, 
	workers INTEGER NOT NULL, 
	started DATETIME NOT NULL, 
	updated DATETIME NOT NULL, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT fk_runs_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "runs" VALUES(1,'ca9a6bbeb985',1,'2026-12-27 13:22:22.220789','2026-12-27 13:22:29.707609');
INSERT INTO "runs" VALUES(2,'ca9a6bbeb985',1,'2026-12-27 13:22:39.878675','2026-12-27 13:22:47.787049');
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
INSERT INTO "samples" VALUES(1,'2026-12-27 13:22:27.532795',1,0,0,0,0.0,3.551111927,2.05250596658711204067e-01,0.0);
INSERT INTO "samples" VALUES(2,'2026-12-27 13:22:29.709114',1,20,2,1,2.1793649050000567513e+00,1.2207801489000001283e+01,2.55369928400954626646e-01,4.30107526881720429734e-03);
INSERT INTO "samples" VALUES(3,'2026-12-27 13:22:44.474358',1,20,2,1,2.1793649050000567513e+00,16.347102893,2.55369928400954626646e-01,4.30107526881720429734e-03);
INSERT INTO "samples" VALUES(4,'2026-12-27 13:22:47.789755',1,40,3,2,5.49665944899970781989e+00,2.55664873910000025594e+01,0.262264651286131,6.45161290322580644601e-03);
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
	seed_passes BOOLEAN NOT NULL, 
	CONSTRAINT pk_signatures PRIMARY KEY (id), 
	CONSTRAINT fk_signatures_finding_id FOREIGN KEY(finding_id) REFERENCES finding_records (id)
);
INSERT INTO "signatures" VALUES(1,1,1,4,4,'2026-12-27 13:22:28.864850','IsInf','wrong-value','bug','','["detect_positive=0", "values=infinity"]','["detect_positive=0", "infinity"]','["IsInf"]','IsInf gives wrong values with detect_positive=0 and infinity','The result is defined and stable, but TVM''s output ''Y'' has 1 of 1 values wrong: [True], expected [False]; the reference agrees with ONNX Runtime.','default','run',NULL,'bool[1] [False]','bool[1] [True]','python/tvm/relax/frontend/onnx/onnx_frontend.py:2653',NULL,NULL,1,'Intel(R) Xeon(R) Processor @ 2.60GHz','1.32.0','0.1.0+63b89731','isinf.onnxtxt','["lower_rank", "change_dtype"]',1);
INSERT INTO "signatures" VALUES(2,1,0,3,2,'2026-12-27 13:22:29.456887','IsInf','wrong-value','bug','','["detect_negative=0", "values=infinity"]','["detect_negative=0", "infinity"]','["IsInf"]','IsInf gives wrong values with detect_negative=0 and infinity','The result is defined and stable, but TVM''s output ''Y'' has 1 of 1 values wrong: [True], expected [False]; the reference agrees with ONNX Runtime.','default','run',NULL,'bool[1] [False]','bool[1] [True]','python/tvm/relax/frontend/onnx/onnx_frontend.py:2653',NULL,NULL,1,'Intel(R) Xeon(R) Processor @ 2.60GHz','1.32.0','0.1.0+63b89731','isinf.onnxtxt','["flip_setting", "change_pipeline", "change_dtype", "flip_setting", "flip_setting", "flip_setting", "raise_rank"]',1);
INSERT INTO "signatures" VALUES(3,2,1,2,1,'2026-12-27 13:22:29.551870','IsInf','compile-error','unsupported','src/tirx/op/op.cc InternalError: Data type DTYPE not supported for finiteness ops','[]','[]','["IsInf"]','IsInf is declined: Data type T.float8_e5m2 not supported for finiteness ops. Skipping …','TVM declines on purpose: InternalError: Data type T.float8_e5m2 not supported for finiteness ops. Skipping it...','default','compile','InternalError: Data type T.float8_e5m2 not supported for finiteness ops. Skipping it...',NULL,NULL,'python/tvm/topi/math.py:448','src/tirx/op/op.cc:346',NULL,0,'Intel(R) Xeon(R) Processor @ 2.60GHz','1.32.0','0.1.0+63b89731','isinf.onnxtxt','["sweep"]',1);
INSERT INTO "signatures" VALUES(4,3,1,1,1,'2026-12-27 13:22:47.761715','Floor','import-error','bug','python/tvm/relax/frontend/onnx/onnx_frontend.py:2449 ValueError','["Constant node", "constant operand"]','["X from a Constant node", "constant X"]','["Constant", "Floor"]','Floor fails to import with X from a Constant node and constant X','The model is valid and ONNX Runtime runs it, but TVM fails at the import stage: ValueError: no value in Constant','default','import','ValueError: no value in Constant',NULL,NULL,'python/tvm/relax/frontend/onnx/onnx_frontend.py:2449',NULL,NULL,1,'Intel(R) Xeon(R) Processor @ 2.60GHz','1.32.0','0.1.0+63b89731','floor.onnxtxt','["short_constant", "lower_rank"]',0);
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
	inputs BLOB NOT NULL, variety TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_suspects_tvm_build FOREIGN KEY(tvm_build) REFERENCES tvm_builds (build)
);
INSERT INTO "suspects" VALUES(13,'ca9a6bbeb985','IsInf wrong-value bug ','wrong-value',96,1002,'audit',0,'isinf.onnxtxt','["flip_setting", "change_pipeline", "change_dtype"]',1,'fused',X'08093A680A3D0A017812017922054973496E662A160A0F6465746563745F706F7369746976651800A001022A160A0F6465746563745F6E656761746976651800A00102120567726170685A0F0A0178120A0A08080A12040A020802620F0A0179120A0A08080912040A02080242040A001014',X'10032A0E10011A0A0802100A4A04007E007C','under 4 elements, detect_negative=0, detect_positive=0, dtype=float16, pipeline=fused, values=NaN, values=extreme, values=infinity, values=large');
INSERT INTO "suspects" VALUES(14,'ca9a6bbeb985','IsInf wrong-value bug ','wrong-value',96,1024,'audit',0,'isinf.onnxtxt','["flip_setting", "change_pipeline", "change_dtype", "flip_setting", "flip_setting", "flip_setting", "raise_rank", "resize_dim"]',1,'fused',X'08093A700A3D0A017812017922054973496E662A160A0F6465746563745F706F7369746976651801A001022A160A0F6465746563745F6E656761746976651800A00102120567726170685A130A0178120E0A0C080A12080A02080C0A02080262130A0179120E0A0C080912080A02080C0A02080242040A001014',X'10032A3C10011A38080C0802100A4A3000FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC00FC','under 64 elements, detect_negative=0, dtype=float16, pipeline=fused, values=extreme, values=infinity, values=large, values=negative');
INSERT INTO "suspects" VALUES(32,'ca9a6bbeb985','Floor import-error bug python/tvm/relax/frontend/onnx/onnx_frontend.py:2449 ValueError','import-error',7,1002,'triage',0,'floor.onnxtxt','["short_constant"]',0,'default',X'08083A610A311208636F6E7374616E742208436F6E7374616E742A1B0A0C76616C75655F666C6F6174733D0000803E3D000080BEA001060A140A08636F6E7374616E741201792205466C6F6F7212056772617068620F0A0179120A0A08080112040A02080242040A001012',X'10032A021001','');
INSERT INTO "suspects" VALUES(33,'ca9a6bbeb985','Floor wrong-value bug ','wrong-value',0,1001,'triage',0,'floor.onnxtxt','["short_constant", "lower_rank", "shrinking"]',0,'default',X'08083A3A0A0E0A0258311201592205466C6F6F72120567726170685A100A025831120A0A08080112040A020801620F0A0159120A0A08080112040A02080142040A001012',X'10032A0E10011A0A080110014A040000803F','under 4 elements, size 1');
INSERT INTO "suspects" VALUES(34,'ca9a6bbeb985','4','import-error',55,2,'survey',0,'floor.onnxtxt','["short_constant", "lower_rank"]',0,'default',X'08083A4E0A251201582208436F6E7374616E742A160A0C76616C75655F666C6F6174733D0000803FA001060A0D0A01581201592205466C6F6F7212056772617068620F0A0159120A0A08080112040A02080142040A001012',X'10032A021001','');
CREATE TABLE tvm_builds (
	build TEXT NOT NULL, 
	version TEXT NOT NULL, 
	llvm TEXT NOT NULL, 
	onnx TEXT NOT NULL, 
	python TEXT NOT NULL, 
	system TEXT NOT NULL, 
	first_seen DATETIME NOT NULL, 
	CONSTRAINT pk_tvm_builds PRIMARY KEY (build)
);
INSERT INTO "tvm_builds" VALUES('ca9a6bbeb985','0.27.0.post1','22','1.24.0','3.11.7','linux x86_64','2026-12-27 13:22:22.207471');
CREATE INDEX ix_corpus_operator ON corpus (operator);
CREATE INDEX ix_finding_records_folded_into ON finding_records (folded_into);
CREATE INDEX ix_finding_records_status ON finding_records (status);
CREATE INDEX ix_suspects_key ON suspects ("key");
CREATE INDEX ix_marks_finding_id ON marks (finding_id);
CREATE INDEX ix_signatures_brief ON signatures (finding_id, is_lead, verdict, symptom, operator, hits, seed_passes, last_seen, condition_keys, mutations);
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
        WHERE id = f.id OR folded_into = f.id) AS last_seen
FROM finding_records f
JOIN signatures s ON s.finding_id = f.id AND s.is_lead
JOIN tvm_builds t ON t.build = f.tvm_build;
CREATE VIEW operators AS
WITH latest AS (SELECT tvm_build FROM runs ORDER BY id DESC LIMIT 1),
failing AS (
    SELECT s.operator || '-' || v.version AS name, count(DISTINCT f.id) AS findings
    FROM failing_versions v
    JOIN signatures s ON s.id = v.signature_id AND s.verdict = 'bug'
    JOIN finding_records member ON member.id = s.finding_id AND member.tvm_build IN latest
    JOIN finding_records f ON f.id = coalesce(member.folded_into, member.id)
    WHERE f.status != 'dismissed'
    GROUP BY name
)
SELECT substr(goal.value, 1, instr(goal.value, '-') - 1) AS operator,
       CAST(substr(goal.value, instr(goal.value, '-') + 1) AS INTEGER) AS version,
       CASE WHEN failing.findings THEN 'failing'
            WHEN features.name IS NOT NULL THEN 'passing'
            ELSE 'unreached' END AS state,
       coalesce(failing.findings, 0) AS findings
FROM reachable JOIN json_each(reachable.versions) goal
LEFT JOIN features
    ON features.tvm_build = reachable.tvm_build AND features.name = 'version ' || goal.value
LEFT JOIN failing ON failing.name = goal.value
WHERE reachable.tvm_build IN latest;
CREATE VIEW progress AS
SELECT datetime(at) AS at, seconds, cpu_seconds, workers, tests, findings, bugs,
       statements, versions
FROM samples;
CREATE INDEX ix_suspects_line ON suspects (tvm_build, attempts, priority);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('suspects',34);
INSERT INTO "sqlite_sequence" VALUES('finding_records',3);
INSERT INTO "sqlite_sequence" VALUES('incidents',17);
COMMIT;
