-- Made by `python -m tests.releases`. Do not edit.
BEGIN TRANSACTION;
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	action VARCHAR NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	outcome VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	message_id INTEGER, 
	source VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "attempts" VALUES(1,'2031-03-03 15:00:00.000004','take','SAT1',3,'confirmed','',1,'cli');
INSERT INTO "attempts" VALUES(2,'2031-03-03 15:00:00.000007','take','SAT1',4,'taken','full',2,'cli');
INSERT INTO "attempts" VALUES(3,'2031-03-03 15:00:00.000013','swap','THU1',2,'pending','',4,'cli');
INSERT INTO "attempts" VALUES(4,'2031-03-03 15:00:00.000046','take','TUE1',3,'confirmed','',7,'cli');
CREATE TABLE connector_state (
	connector VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (connector, "key")
);
INSERT INTO "connector_state" VALUES('desk','feed d3b3db780af4fe8b6100ad761dec8865209462b5c692017df5a850edcf1b41b1','{"person": 1, "until": null}');
INSERT INTO "connector_state" VALUES('hubspot','installation','"71ad7900"');
INSERT INTO "connector_state" VALUES('hubspot','lease','"757c0bf6f464416697181c9cc06332c4"');
INSERT INTO "connector_state" VALUES('hubspot','compared','"2031-03-03T15:00:00.000027+00:00"');
CREATE TABLE history (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind VARCHAR NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER, 
	actor_id INTEGER, 
	message_id INTEGER, 
	source VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "history" VALUES(1,'2031-03-03 15:00:00.000002','added','TUE1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(2,'2031-03-03 15:00:00.000002','added','THU1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(3,'2031-03-03 15:00:00.000002','added','FRI1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(4,'2031-03-03 15:00:00.000002','added','FRI2',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(5,'2031-03-03 15:00:00.000002','added','SAT1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(6,'2031-03-03 15:00:00.000002','added','SAT2',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(7,'2031-03-03 15:00:00.000002','added','SAT3',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(8,'2031-03-03 15:00:00.000002','added','SUN1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(9,'2031-03-03 15:00:00.000002','assigned','THU1',1,NULL,NULL,'import','');
INSERT INTO "history" VALUES(10,'2031-03-03 15:00:00.000002','assigned','FRI1',2,NULL,NULL,'import','');
INSERT INTO "history" VALUES(11,'2031-03-03 15:00:00.000004','assigned','SAT1',3,3,1,'cli','');
INSERT INTO "history" VALUES(12,'2031-03-03 15:00:00.000046','assigned','TUE1',3,3,7,'cli','');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	timezone VARCHAR NOT NULL, 
	rules JSON NOT NULL, target VARCHAR DEFAULT 'database' NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_house CHECK (id = 1)
);
INSERT INTO "house" VALUES(1,5,'America/Chicago','{"weekly_hours": 40.0}','hubspot');
CREATE TABLE hubspot_links (
	shift_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	record_id VARCHAR, 
	due BOOLEAN NOT NULL, 
	troubled BOOLEAN NOT NULL, 
	waiting_since DATETIME, 
	version VARCHAR NOT NULL, 
	link VARCHAR NOT NULL, 
	PRIMARY KEY (shift_id, number)
);
INSERT INTO "hubspot_links" VALUES('TUE1',1,'1001',1,0,'2031-03-03 15:00:00.000046','2031-03-03T15:00:00+00:00 a6eb3930','{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000046Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [kff40f9d7]"],"seat":["71ad7900/TUE1/1"]},"seen":{"holder":["1930316400.000 1f491cc9 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 a6eb3930","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('THU1',1,'1002',0,0,NULL,'2031-03-03T15:00:00+00:00 fbe2ce76','{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [k753c86c0]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [k753c86c0]"],"seat":["71ad7900/THU1/1"]},"seen":{"holder":["1930316400.000 a52f4c63 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 fbe2ce76","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI1',1,'1003',0,0,NULL,'2031-03-03T15:00:00+00:00 b41b1b42','{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [kd7c423ac]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [kd7c423ac]"],"seat":["71ad7900/FRI1/1"]},"seen":{"holder":["1930316400.000 874657a7 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 b41b1b42","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI2',1,'1004',0,0,NULL,'2031-03-03T15:00:00+00:00 1843dce0','{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [kdeb4f26d]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [kdeb4f26d]"],"seat":["71ad7900/FRI2/1"]},"seen":{"holder":["1930316400.000 4d0bde7f 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 1843dce0","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT1',1,'1005',0,0,NULL,'2031-03-03T15:00:00+00:00 1dbf4d46','{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [k2fd0a2d5]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [k2fd0a2d5]"],"seat":["71ad7900/SAT1/1"]},"seen":{"holder":["1930316400.000 74d5d702 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 1dbf4d46","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT3',1,'1006',0,0,NULL,'2031-03-03T15:00:00+00:00 fa71baa','{"shift_id":"SAT3","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [k341b22b3]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [k341b22b3]"],"seat":["71ad7900/SAT3/1"]},"seen":{"holder":["1930316400.000 59823dac 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 fa71baa","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',1,'1007',0,0,NULL,'2031-03-03T15:00:00+00:00 63f33883','{"shift_id":"SAT2","number":1,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [ka967bd05]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [ka967bd05]"],"seat":["71ad7900/SAT2/1"]},"seen":{"holder":["1930316400.000 e8d024aa 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 63f33883","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',2,'1008',0,0,NULL,'2031-03-03T15:00:00+00:00 a66c5e0a','{"shift_id":"SAT2","number":2,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [kf399f3a4]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [kf399f3a4]"],"seat":["71ad7900/SAT2/2"]},"seen":{"holder":["1930316400.000 60ca02f 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 a66c5e0a","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',3,'1009',0,0,NULL,'2031-03-03T15:00:00+00:00 84640a14','{"shift_id":"SAT2","number":3,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k2586804b]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k2586804b]"],"seat":["71ad7900/SAT2/3"]},"seen":{"holder":["1930316400.000 abfcc87e 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 84640a14","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SUN1',1,'1010',0,0,NULL,'2031-03-03T15:00:00+00:00 bea4aad8','{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [k9c0714f1]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [k9c0714f1]"],"seat":["71ad7900/SUN1/1"]},"seen":{"holder":["1930316400.000 3e8f304f 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 bea4aad8","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
CREATE TABLE hubspot_parcels (
	id INTEGER NOT NULL, 
	message_id INTEGER, 
	parcel VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "hubspot_parcels" VALUES(1,7,'{"id":1,"made_at":"2031-03-03T15:00:00.000046Z","needs":"2031-03-03T15:00:00.000046Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",7,null,null,false,null,"cli",false,[["TUE1",true]]]],"message_id":7,"outcome":"confirmed","told_to_wait":false}');
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	sender VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	received_at DATETIME NOT NULL, 
	context JSON, 
	reading VARCHAR, 
	reading_until DATETIME, 
	outcome VARCHAR, 
	actions VARCHAR, 
	reply VARCHAR, 
	decided_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "inbox" VALUES(1,'direct:a4bbbbd04d5c41929389179a1d8135db','2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce','cli','cleo@example.com','Can I take SAT1? Merci, à bientôt 👋','2031-03-03 15:00:00.000003','2031-03-03 15:00:00.000003',NULL,NULL,NULL,'confirmed','[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]','You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000004');
INSERT INTO "inbox" VALUES(2,'direct:43c75c3da1c04bd6989d1e98477e30f6','1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098','cli','dev@example.com','take SAT1','2031-03-03 15:00:00.000006','2031-03-03 15:00:00.000006',NULL,NULL,NULL,'taken','[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]','Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.','2031-03-03 15:00:00.000007');
INSERT INTO "inbox" VALUES(3,'direct:337ed3ba953d4d0f88f900627d58a3a7','d29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f','cli','dev@example.com','waitlist','2031-03-03 15:00:00.000009','2031-03-03 15:00:00.000009',NULL,NULL,NULL,'answered','[]','You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000010');
INSERT INTO "inbox" VALUES(4,'direct:c7a25dd77e1b418494d8adea10dfb9bf','6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8','cli','ben@example.com','swap FRI1 for THU1','2031-03-03 15:00:00.000012','2031-03-03 15:00:00.000012',NULL,NULL,NULL,'pending','[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]','I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].','2031-03-03 15:00:00.000013');
INSERT INTO "inbox" VALUES(5,'direct:c8b3dcb8e770411ba89111b88d74f5eb','3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8','cli','emil@example.com','I''m sick today','2031-03-03 15:00:00.000015','2031-03-03 15:00:00.000015',NULL,NULL,NULL,'review','[]','I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000016');
INSERT INTO "inbox" VALUES(6,'direct:c95ddb5f0992422787c1ef29a8339594','f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1','cli','ana@example.com','about that thing; it''s 100% ''fine'' \ --','2031-03-03 15:00:00.000018','2031-03-03 15:00:00.000018',NULL,NULL,NULL,'review','[]','I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000019');
INSERT INTO "inbox" VALUES(7,'direct:8456f1e98ada43b68c8f24689e4b62d3','c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56','cli','cleo@example.com','take TUE1','2031-03-03 15:00:00.000045','2031-03-03 15:00:00.000045',NULL,NULL,NULL,'pending','[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]',NULL,'2031-03-03 15:00:00.000046');
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	person_id INTEGER, 
	body VARCHAR NOT NULL, 
	message_id INTEGER, 
	question_id INTEGER, 
	shift_id VARCHAR, 
	urgent BOOLEAN NOT NULL, 
	"key" VARCHAR, 
	created_at DATETIME NOT NULL, 
	route VARCHAR NOT NULL, 
	recipient VARCHAR NOT NULL, 
	via VARCHAR, 
	public BOOLEAN NOT NULL, 
	bookings JSON, 
	state VARCHAR NOT NULL, 
	tries INTEGER NOT NULL, 
	next_try_at DATETIME NOT NULL, 
	error VARCHAR, 
	finished_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'reply',3,'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',1,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000004','cli','person 3',NULL,0,'[["SAT1", true]]','sent',0,'2031-03-03 15:00:00.000004',NULL,'2031-03-03 15:00:00.000005');
INSERT INTO "outbox" VALUES(2,'reply',4,'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.',2,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000007','cli','person 4',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000007',NULL,'2031-03-03 15:00:00.000008');
INSERT INTO "outbox" VALUES(3,'reply',4,'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',3,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000010','cli','person 4',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000010',NULL,'2031-03-03 15:00:00.000011');
INSERT INTO "outbox" VALUES(4,'question',1,'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.',4,1,NULL,0,NULL,'2031-03-03 15:00:00.000013','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000013',NULL,NULL);
INSERT INTO "outbox" VALUES(5,'reply',2,'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].',4,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000013','cli','person 2',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000013',NULL,'2031-03-03 15:00:00.000014');
INSERT INTO "outbox" VALUES(6,'alert',NULL,'Review 2, from Emil Weiss: I can''t find a shift that fits.',5,2,NULL,0,NULL,'2031-03-03 15:00:00.000016','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000016',NULL,NULL);
INSERT INTO "outbox" VALUES(7,'reply',5,'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.',5,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000016','cli','person 5',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000016',NULL,'2031-03-03 15:00:00.000017');
INSERT INTO "outbox" VALUES(8,'alert',NULL,'Review 3, from Ana Silva: I''m not sure what you are asking for.',6,3,NULL,0,NULL,'2031-03-03 15:00:00.000019','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000019',NULL,NULL);
INSERT INTO "outbox" VALUES(9,'reply',1,'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.',6,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000019','cli','person 1',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000019',NULL,'2031-03-03 15:00:00.000020');
INSERT INTO "outbox" VALUES(10,'notice',1,'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.',NULL,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000021','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000021',NULL,NULL);
CREATE TABLE people (
	id INTEGER NOT NULL, 
	email VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	slack_id VARCHAR NOT NULL, 
	roles JSON NOT NULL, 
	aliases JSON NOT NULL, 
	manager BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	addresses JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (email)
);
INSERT INTO "people" VALUES(1,'ana@example.com','Ana Silva','U0ANA','["barista"]','[]',0,1,'[]');
INSERT INTO "people" VALUES(2,'ben@example.com','Ben Okoro','U0BEN','["barista"]','["Benny"]',0,1,'[]');
INSERT INTO "people" VALUES(3,'cleo@example.com','Cleo Novak','U0CLEO','["barista"]','[]',0,1,'[]');
INSERT INTO "people" VALUES(4,'dev@example.com','Dev Patel','U0DEV','["barista", "cook"]','[]',0,1,'[]');
INSERT INTO "people" VALUES(5,'emil@example.com','Emil Weiss','U0EMIL','["cook"]','[]',0,1,'[]');
INSERT INTO "people" VALUES(6,'mia@example.com','Mia Torres','U0MIA','["barista"]','[]',1,1,'[]');
CREATE TABLE questions (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	asker INTEGER, 
	asked INTEGER, 
	message_id INTEGER, 
	options JSON NOT NULL, 
	terms VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	opened_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	refers JSON NOT NULL, 
	urgent BOOLEAN NOT NULL, 
	with_coordinator BOOLEAN NOT NULL, 
	state VARCHAR NOT NULL, 
	closed_at DATETIME, 
	closed_by INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "questions" VALUES(1,'consent',2,1,4,'[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false}]','35259711aa2a09d5','','2031-03-03 15:00:00.000012','2031-03-04 15:00:00.000013','2031-03-04 15:00:00.000013','[]',0,0,'open',NULL,NULL);
INSERT INTO "questions" VALUES(2,'review',5,NULL,5,'[]','e3b0c44298fc1c14','no_shift','2031-03-03 15:00:00.000015','2031-03-03 17:00:00.000016','2031-03-10 15:00:00.000016','[]',0,1,'open',NULL,NULL);
INSERT INTO "questions" VALUES(3,'review',1,NULL,6,'[]','e3b0c44298fc1c14','not_understood','2031-03-03 15:00:00.000018','2031-03-03 17:00:00.000019','2031-03-10 15:00:00.000019','[]',0,1,'open',NULL,NULL);
CREATE TABLE sealed (
	id VARCHAR NOT NULL, 
	person_id INTEGER, 
	ciphertext BLOB NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sealed" VALUES('8d5d1fb4ee48060054cb1880a5441bfa',1,X'FB4E6F4DE618AE5C4DD3ACF1C50EAE62EB97FA9B6DC6CDEFF23524670A13F55BBB81F13BBF7A413DE9B3BB86FCC35DB4ABC8A1C85DA565B2C0E4F31733878E8357485332C23AA2AA7ADEAC875D1EBDAC6A2E920DB7D711CD8B452FABDA62B0E12D6BEC50E62C54A95DACD6945AA6CC680FB65C5BBCE05E00FCF287B5259375949A2F1545F91C4865DAE6A2030C9EB2226047A3952B78C53988742B9739C5DA15D5F04A4F63C8857B99131AC18F67B45D2196006336B2A6466CE6D640710FCB7565B02E4E10A08B2711D545FEAA51DFDF48405B19E2B4FF39170E5832EDAF19E0D3D1BCBF253BC8B6A098FC672C881E48547C4393C30962AE6740EB6936C3781A680DAC71D07EA03029DC48A774ECD6B16A9BC212F3926EEE264D9168E5C571A60A33AC023EBCCAC351F29B2603A7297DE031587ABC39720A831A95743F9ECB2C266D268F9EE8A7FE68685039F9AEBC9EF8D96A67C994E07C1743A81ADE9C5C0EEBD38C30CF5BEB23637CBF5A589C506E360F61E73C1F5E190AEA9689541565BB2E965A127B2844EF755CBA351415A0E6DC7DC1C55EFEE131E2EFA4E2E211E5BD818231333180C38732240D9C1392AA8094973DA1F6F5146629F9653159E3715C34923B035208F4B88B3073E0CDB2B4108636532E745D720466A31904F7E4422C61EB0A8EC8DA7B71C324BBF25D4E4CF6AA8FE1E4864B0738124C2C83E18A090B2F67E2A02CEF3C22E329BD96CD0986C4407ADB4A20BBD39797B1B80C62BDB547CEAE0A8BDE79B590E80538264FF732BE83001B9C7816AE0AE3E4657088778E85455F0D1C7D3AC1A463832B4B422F9D67F4558FC218CD2BB4A847DD4CB4380D7F0D86444E2078AFA052DA48F17FA416F38526EC9D227398EBD5AA3FE3D71DDE9F19B069FA297191849D65A80D4345DE1CF4471575369A7A6274D00AF5D2EA8CD56FCFA6B4941E48C158DAB3CD85E5336D2BE78604FA1730F375A6B891B45014FAAAEC1D04DD43C10BC7CA8DDC8C954EA24E4114C302437A238A004646CC4E9DBB90195F46800E2532AE022ABD2B66D4AE5AF18F79CE822E400236D2C0A5D967A138FCB5B89B6CBFF742D2C385D55E338BA981A963C8007FA75E1B4A0C75C6344D73ED364DE50A33626DBECE83959D9DBCFF4A6545146BE2EAC997A75B7FDC6AD484B32B582D5C602DFB84AB7383F9450618E3D2AEDC3788BE35019794E9E16D838006A61FEFDDD081C0067A2E4E655ACF6E92795B25E142973272C5EC1C7432B917F43AB5C7D3AFC2B27935C5EED50E8F6A7F20EB81E0AF121A3E80AA378ED2F13FEC66FE1C92CE5BC9CCCD05D29993387500708E2F3F16D6C1E6FE13402C4E87B848A1AEAA0AFFD3791954EC8F30FC79E877DD0662C592E9AFAEA8C673A543C41E6BCF2EEF3C654D2C42A3239496405C09F2810CE5299E03D5F4F73C60BE7B511FE8FF4D00573576921BA8491971C0E38BDCAED4B05D953797A71AFD0A7F695B5F4ACD1625609421993A03894B1AF4A11AC2134041EFB1E2257AD9672B216CADC90B619BD1DC8FEA9C429237CF33B30FA386D0AB61A020DF0CE9991429CA11048D9E8A25E172F1E4A5AF9E3E9D9A792BEAF0869D4D0AA9E727DE9A6F5A40422C5F4C7423C643962005542E8CCC3E972F28D380820EB611534B54F97A22DE48735029AA8E2EBBCDDC4A2689AA294D9F595058F0D1A1D36252304F1BA5F9A70CE36390779283575FA539C5CA874DDC65FEB5E25EE2736A4400582C3E887CCB8141FADE235714E8363A2AD8EB23B13DB1B43BA4A20D318FB2CC3DB09347A70C2A6515D05B35C6DF9BECB56F141E52EB0E9710274480368A7E3A837192EF8BB19E55DD003CD074844B3ACAFAAF4E152501641F198C7D61189DB33ECA6A77A78205B5BF4A585BCC401C2C55928CDDCA7392CCAF7BA775FCE25D1697E80A770C9D4CB2E8F8D028BDC0F12EDCE4BB50089393B8550D856B2D0EC6AE3B7CD56702CA014ABCC3DE3B7E88650613A50E5DA2B4D2A6641F242A0FE68A9312BE69658E1EC7981F09975CC9F7145E59403DAA674A2AD66086C6A900CA064C6773D691F4A0C705136BB6F7B4F55212A016923E82558C8711D0B9FE00FD27174A33E6AB2CB8E8AC2B299C7DB2D45210F3DDA09C0A6965A902DE1F51B150EFA35A533A94A49C3945BDE42763B8E9D3C2D0B9F397EA7E75E17784D7C08B32EB327CFFE18C9530559FF4827CEABFE7B54C5264711D7866983EF172003D02340AC02BB74119B301481252351FAE7F7F23A01343052369F8F4F84F275EA09873A6A844020001A43BB13C9B2A295200A83B02655691602AADEA026E67EEF5D343061BB6046B2BA14F8ECBE9DAFF9D07E1753976497F4C2FCBA0E8D7590850E817A5AB4918D983D9C0EDBC1E462187F2184F8FDB39B9296AFC4B84EA8CD61751E771388EE296E315F103E913F820C818E468E54CBDAA2D5CC62E600D5650A0EB21DC33123B10772E1DD746EB9C2F13880C9D75099949F2DE0E0168A9FD7E4D4A0693C5D0A0667EE2782DF552E63503D1A39CA4866DD8C34FC441A093431BE2D1F1785F0FA39526ED3D96F1A36C39BCFF2046014AFE6BDCD8E93D18DBB978905E443894E34E87A2A9D5C9C745B6CD17BA12204800C1F870CDBA5C7E8DF062F934D25521472E684AC9DC797E913D467EF8A7565F010F528EA9C542C278E72E37EE410B90016D0BD0F1BD91FC2483F84E9F838C64688359C92853E55AC620F576E0D132926AEE3AF93EB3D8654F64F2AC769ADA31DE3802ED59ECB4483F6F08CF79931D9AC7EE5AF478ACDAF6B38A51BCBF14FF1B2E4D9698A3CEBD108639C6730F14AA9BB682CF0A7DE18778344D9562E7F8748CAF9E338FE2F3DCDC11413325252F04E81E9DA8873A264210BF28319CA47274ECFA73CA13F1D2C1A529C729EC3E327B94BC633285','2031-03-10 15:00:00.000024');
CREATE TABLE seats (
	shift_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	holder INTEGER, 
	held_for INTEGER, 
	held_until DATETIME, 
	cover_wanted BOOLEAN NOT NULL, 
	PRIMARY KEY (shift_id, number), 
	CONSTRAINT hold_has_expiry CHECK ((held_for IS NULL) = (held_until IS NULL)), 
	FOREIGN KEY(held_for) REFERENCES people (id), 
	FOREIGN KEY(holder) REFERENCES people (id), 
	CONSTRAINT seat_follows_shift FOREIGN KEY(shift_id, starts_at, ends_at) REFERENCES shifts (id, starts_at, ends_at) ON UPDATE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "seats" VALUES('FRI1',1,'2031-03-07 13:00:00.000000','2031-03-07 19:00:00.000000',2,NULL,NULL,0);
INSERT INTO "seats" VALUES('FRI2',1,'2031-03-07 21:00:00.000000','2031-03-08 03:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT1',1,'2031-03-08 13:00:00.000000','2031-03-08 19:00:00.000000',3,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',1,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',2,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',3,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT3',1,'2031-03-08 14:00:00.000000','2031-03-08 22:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SUN1',1,'2031-03-09 12:00:00.000000','2031-03-09 18:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('THU1',1,'2031-03-06 13:00:00.000000','2031-03-06 19:00:00.000000',1,NULL,NULL,0);
INSERT INTO "seats" VALUES('TUE1',1,'2031-03-04 13:00:00.000000','2031-03-04 19:00:00.000000',3,NULL,NULL,0);
CREATE TABLE shiftlock_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT shiftlock_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "shiftlock_version" VALUES('0003');
CREATE TABLE shifts (
	id VARCHAR NOT NULL, 
	folded_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	location VARCHAR NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	imported VARCHAR NOT NULL, local_day DATE, local_time VARCHAR, 
	PRIMARY KEY (id), 
	CONSTRAINT shift_ends_after_start CHECK (ends_at > starts_at), 
	UNIQUE (folded_id), 
	CONSTRAINT shift_times UNIQUE (id, starts_at, ends_at)
);
INSERT INTO "shifts" VALUES('TUE1','tue1','Open','barista','Elm Street','2031-03-04 13:00:00.000000','2031-03-04 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-04 13:00:00+00:00", "2031-03-04 19:00:00+00:00"], 1, []]','2031-03-04','07:00');
INSERT INTO "shifts" VALUES('THU1','thu1','Open','barista','Elm Street','2031-03-06 13:00:00.000000','2031-03-06 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-06 13:00:00+00:00", "2031-03-06 19:00:00+00:00"], 1, [1]]','2031-03-06','07:00');
INSERT INTO "shifts" VALUES('FRI1','fri1','Open','barista','Elm Street','2031-03-07 13:00:00.000000','2031-03-07 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-07 13:00:00+00:00", "2031-03-07 19:00:00+00:00"], 1, [2]]','2031-03-07','07:00');
INSERT INTO "shifts" VALUES('FRI2','fri2','Close','barista','Elm Street','2031-03-07 21:00:00.000000','2031-03-08 03:00:00.000000','[["Close", "barista", "Elm Street", "2031-03-07 21:00:00+00:00", "2031-03-08 03:00:00+00:00"], 1, []]','2031-03-07','15:00');
INSERT INTO "shifts" VALUES('SAT1','sat1','Open','barista','Elm Street','2031-03-08 13:00:00.000000','2031-03-08 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-08 13:00:00+00:00", "2031-03-08 19:00:00+00:00"], 1, []]','2031-03-08','07:00');
INSERT INTO "shifts" VALUES('SAT2','sat2','Mid','barista','Elm Street','2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000','[["Mid", "barista", "Elm Street", "2031-03-08 17:00:00+00:00", "2031-03-08 23:00:00+00:00"], 3, []]','2031-03-08','11:00');
INSERT INTO "shifts" VALUES('SAT3','sat3','Prep','cook','Riverside','2031-03-08 14:00:00.000000','2031-03-08 22:00:00.000000','[["Prep", "cook", "Riverside", "2031-03-08 14:00:00+00:00", "2031-03-08 22:00:00+00:00"], 1, []]','2031-03-08','08:00');
INSERT INTO "shifts" VALUES('SUN1','sun1','Open','barista','Elm Street','2031-03-09 12:00:00.000000','2031-03-09 18:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-09 12:00:00+00:00", "2031-03-09 18:00:00+00:00"], 1, []]','2031-03-09','07:00');
CREATE TABLE time_off (
	id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(person_id) REFERENCES people (id)
);
INSERT INTO "time_off" VALUES(1,1,'2031-04-01 05:00:00.000000','2031-04-02 05:00:00.000000');
INSERT INTO "time_off" VALUES(2,1,'2031-04-02 05:00:00.000000','2031-04-03 05:00:00.000000');
CREATE TABLE waitlist (
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	place INTEGER, 
	PRIMARY KEY (shift_id, person_id), 
	FOREIGN KEY(person_id) REFERENCES people (id), 
	FOREIGN KEY(shift_id) REFERENCES shifts (id)
);
INSERT INTO "waitlist" VALUES('SAT1',4,2);
CREATE INDEX attempts_by_person ON attempts (person_id, at);
CREATE INDEX ix_attempts_message_id ON attempts (message_id);
CREATE INDEX history_by_actor ON history (actor_id, at);
CREATE INDEX history_by_person ON history (person_id, at);
CREATE INDEX ix_history_shift_id ON history (shift_id);
CREATE INDEX inbox_model_calls ON inbox (sender, reading_until) WHERE reading_until IS NOT NULL;
CREATE INDEX inbox_undecided ON inbox (id) WHERE outcome IS NULL;
CREATE INDEX ix_inbox_received_at ON inbox (received_at);
CREATE INDEX ix_outbox_message_id ON outbox (message_id);
CREATE INDEX outbox_by_person ON outbox (person_id, id);
CREATE INDEX outbox_failed ON outbox (id) WHERE state = 'failed';
CREATE INDEX outbox_queues ON outbox (recipient, id) WHERE finished_at IS NULL;
CREATE INDEX outbox_waiting ON outbox (route, id) WHERE finished_at IS NULL;
CREATE INDEX ix_questions_asked ON questions (asked);
CREATE INDEX ix_questions_asker ON questions (asker);
CREATE INDEX questions_due ON questions (due_at) WHERE closed_at IS NULL;
CREATE INDEX ix_sealed_expires_at ON sealed (expires_at);
CREATE INDEX ix_sealed_person_id ON sealed (person_id);
CREATE INDEX ix_shifts_starts_at ON shifts (starts_at);
CREATE INDEX shift_words ON shifts (name, role, location);
CREATE INDEX seats_by_holder ON seats (holder, ends_at);
CREATE INDEX ix_time_off_person_id ON time_off (person_id);
CREATE TRIGGER one_place_at_a_time AFTER UPDATE OF holder, starts_at, ends_at ON seats
WHEN NEW.holder IS NOT NULL AND 1 < (
    SELECT count(*) FROM seats WHERE holder = NEW.holder
        AND ends_at > substr(NEW.starts_at, 1, 10)
        AND julianday(ends_at) > julianday(NEW.starts_at)
        AND julianday(starts_at) < julianday(NEW.ends_at))
BEGIN SELECT RAISE(ABORT, 'one_place_at_a_time: this person holds an overlapping seat'); END;
CREATE TRIGGER new_seat_is_checked AFTER INSERT ON seats
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at WHERE shift_id = NEW.shift_id AND number = NEW.number;
END;
CREATE TRIGGER taken_seat_is_not_overwritten BEFORE UPDATE ON seats
WHEN (OLD.holder IS NOT NULL AND NEW.holder <> OLD.holder)
    OR NEW.shift_id <> OLD.shift_id OR NEW.number <> OLD.number
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_overwritten: this seat is taken; free it first'); END;
CREATE TRIGGER taken_seat_is_not_deleted BEFORE DELETE ON seats WHEN OLD.holder IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_deleted: this seat is taken; free it first'); END;
CREATE TRIGGER taken_seat_is_not_replaced BEFORE INSERT ON seats
WHEN EXISTS (
    SELECT 1 FROM seats WHERE shift_id = NEW.shift_id AND number = NEW.number AND holder IS NOT NULL)
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_replaced: this seat is taken; free it first'); END;
CREATE TRIGGER seat_has_its_shifts_times BEFORE UPDATE OF starts_at, ends_at ON seats
WHEN NOT EXISTS (
    SELECT 1 FROM shifts WHERE id = NEW.shift_id AND starts_at = NEW.starts_at AND ends_at = NEW.ends_at)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: a seat has the times of its shift'); END;
CREATE TRIGGER seat_follows_moved_shift AFTER UPDATE OF starts_at, ends_at ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;
CREATE TRIGGER seat_follows_replaced_shift AFTER INSERT ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;
CREATE TRIGGER shift_with_seats_is_not_deleted BEFORE DELETE ON shifts
WHEN EXISTS (SELECT 1 FROM seats WHERE shift_id = OLD.id)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: this shift has seats'); END;
CREATE INDEX ix_hubspot_links_troubled ON hubspot_links (troubled);
CREATE INDEX ix_hubspot_links_record_id ON hubspot_links (record_id);
CREATE INDEX ix_hubspot_links_due ON hubspot_links (due);
CREATE INDEX ix_hubspot_links_waiting_since ON hubspot_links (waiting_since);
CREATE INDEX ix_shifts_local_day ON shifts (local_day);
CREATE INDEX attempts_by_shift ON attempts (shift_id, outcome, person_id, action, message_id, at, id);
CREATE INDEX history_seated ON history (shift_id, person_id, at, message_id) WHERE kind = 'assigned';
CREATE INDEX outbox_authors ON outbox (message_id, person_id) WHERE kind = 'reply';
CREATE INDEX questions_for_humans ON questions (message_id) WHERE kind IN ('review', 'approval');
CREATE INDEX questions_answered ON questions (closed_at) WHERE state = 'answered';
CREATE INDEX inbox_with_text ON inbox (received_at) WHERE text <> '';
CREATE VIEW shift_facts AS
SELECT id AS shift, name, role, location, starts_at, local_day AS day, (CAST(strftime('%w', local_day) AS integer) + 6) % 7 + 1 AS weekday,
    local_time AS time, CAST(substr(local_time, 1, 2) AS integer) AS hour
FROM shifts;
CREATE VIEW attempt_facts AS
SELECT a.id, a.at, a.action, a.shift_id, a.person_id, a.source, a.outcome, a.reason,
    CASE WHEN a.action NOT IN ('take', 'swap') OR a.outcome = 'refused' THEN 0
    -- The coordinator has settled a review, which someone else may have written.
    WHEN a.message_id IS NULL THEN coalesce((
        SELECT 0 FROM questions q
        WHERE q.closed_at = a.at AND q.kind = 'review' AND q.state = 'answered'
            AND q.asker <> a.person_id
        LIMIT 1
    ), 1)
    -- A reply goes to the author. If that is someone else, it is a manager, or a yes to a trade.
    ELSE coalesce((
        SELECT coalesce((
            SELECT 1 FROM questions q
            WHERE q.closed_at = a.at AND q.kind = 'consent' AND q.asker = a.person_id
                AND q.state = 'answered' AND q.closed_by = r.person_id
            LIMIT 1
        ), 0)
        FROM outbox r
        WHERE r.message_id = a.message_id AND r.kind = 'reply' AND r.person_id <> a.person_id
        LIMIT 1
    ), 1) END AS claim,
    -- The messages of one batch share a time, and follow their ids.
    CASE WHEN a.outcome <> 'taken' THEN 0 ELSE coalesce((
        SELECT 1 FROM history h
        WHERE h.shift_id = a.shift_id AND h.person_id = a.person_id AND h.kind = 'assigned'
            AND (h.at > a.at OR (h.at = a.at AND h.message_id > a.message_id))
        LIMIT 1
    ), 0) END AS got_later
FROM attempts a;
CREATE VIEW report_attempts AS
SELECT a.id AS attempt, a.at, s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    a.action, a.source, a.outcome, a.reason, a.claim, a.got_later
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift;
CREATE VIEW report_contested AS
SELECT s.*,
    (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND claim = 1) AS wanted,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'confirmed' AND claim = 1) AS won,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1) AS lost,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 AND got_later = 0) AS missed
FROM shift_facts s
WHERE (SELECT 1 FROM attempt_facts
    WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 LIMIT 1) IS NOT NULL;
CREATE VIEW report_missed_out AS
SELECT s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    (SELECT name FROM people WHERE id = a.person_id) AS person_name
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift
WHERE a.outcome = 'taken' AND a.got_later = 0 AND a.claim = 1 AND (
    SELECT 1 FROM attempt_facts again
    WHERE again.shift_id = a.shift_id AND again.outcome = 'taken'
        AND again.person_id = a.person_id AND again.id > a.id AND again.claim = 1
    LIMIT 1) IS NULL;
CREATE VIEW report_fill_rate AS
SELECT counted.*, seats - filled AS empty,
    CAST(round(1.0 * filled / nullif(seats, 0), 3) AS double precision) AS fill_rate
FROM (
    SELECT s.*,
        (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
        (SELECT count(holder) FROM seats WHERE shift_id = s.shift) AS filled
    FROM shift_facts s
) AS counted
WHERE seats > 0;
CREATE VIEW report_time_to_answer AS
SELECT m.id AS message, m.received_at, m.source, m.outcome,
    CAST(round((julianday(m.decided_at) - julianday(m.received_at)) * 86400, 3) AS double precision) AS seconds,
    coalesce((
        SELECT 1 FROM questions q
        WHERE q.message_id = m.id AND q.kind IN ('review', 'approval') AND (q.with_coordinator
            OR (q.state = 'answered' AND coalesce(q.closed_by, 0) <> coalesce(q.asker, -1)))
        LIMIT 1
    ), 0) AS needed_human,
    (SELECT s.role FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS role,
    (SELECT s.location FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS location
FROM inbox m
WHERE m.outcome <> 'ignored';
COMMIT;
